{
    "name": "AI Gate",
    "summary": "An AI assistant that never does more than its user, and asks before it writes",
    "version": "17.0.1.0.0",
    "category": "Productivity",
    "author": "The ai_gate contributors",
    "license": "LGPL-3",
    "depends": ["mail"],
    # Odoo Enterprise's `ai` uses some of the same model names.
    "excludes": ["ai"],
    "external_dependencies": {"python": ["jsonschema", "requests"]},
    "data": [
        "security/groups.xml",
        "security/providers.xml",
        "views/menus.xml",
        "views/ai_provider_views.xml",
    ],
    "assets": {
        "web.assets_backend": ["ai_gate/static/src/**/*"],
        "web.assets_tests": ["ai_gate/static/tests/**/*"],
    },
    "uninstall_hook": "uninstall_hook",
    "application": True,
}
