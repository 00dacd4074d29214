"""Runs in Odoo's shell: an addon's models, fields and public methods, and the routes. It asks Odoo only."""

import inspect


def main(env, module):
    def is_own(cls):
        return cls.__module__.startswith(f"odoo.addons.{module}.")

    models, methods = {}, {}
    for name, model in env.registry.items():
        is_new = model._original_module == module
        fields = {key: _field(field, env) for key, field in model._fields.items() if is_new or module in field._modules}
        if is_new or fields:
            models[name] = fields
        own = {key for cls in model.__mro__ if is_own(cls) for key in vars(cls)}
        # An override, such as `write`, is Odoo's interface, and stays when the addon drops it.
        inherited = {key for cls in model.__mro__ if not is_own(cls) for key in vars(cls)}
        for key in own - inherited:
            if not key.startswith("_") and inspect.isfunction(method := getattr(model, key)):
                methods[f"{name}.{key}"] = _method(method)
    routes = {rule.rule: _route(rule) for rule in env["ir.http"].routing_map().iter_rules()}
    return {"models": models, "methods": methods, "routes": routes}


def _field(field, env):
    values = field.get_values(env) if field.type == "selection" else ()
    return {"type": field.type, "comodel": field.comodel_name, "values": dict.fromkeys(values, True)}


def _method(method):
    _self, *parameters = inspect.signature(method).parameters.values()
    arguments = {
        each.name: {"position": position, **({} if each.default is each.empty else {"default": repr(each.default)})}
        for position, each in enumerate(parameters)
    }
    # Over RPC, a method on records takes their ids first. Each series marks the others in its own way.
    arguments["(takes ids)"] = not (getattr(method, "_api", None) == "model" or getattr(method, "_api_model", False))
    named = (each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
    return {"arguments": arguments, "required": [each.name for each in named if each.default is each.empty]}


def _route(rule):
    return {"type": rule.endpoint.routing["type"], "methods": dict.fromkeys(rule.methods or ["any"], True)}
