# Written from the manual of ai_gate 17.0.1.0.0. It stands for other people's code: when it fails, mend ai_gate.
{
    "name": "Acme for AI Gate",
    "summary": "Uses each hook that AI Gate 1.0 offered",
    "version": "17.0.1.0.0",
    "author": "The ai_gate contributors",
    "license": "LGPL-3",
    "depends": ["ai_gate"],
    "assets": {"web.assets_backend": ["acme_1_0/static/src/**/*"]},
}
