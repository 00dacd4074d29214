{
    "name": "Acme Neighbours",
    "summary": "Has the habits of addons that people install beside AI Gate",
    "version": "17.0.1.0.0",
    "author": "The ai_gate contributors",
    "license": "LGPL-3",
    "depends": ["base"],
    "data": ["security/ir.model.access.csv"],
}
