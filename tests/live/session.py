"""A user's JSON-RPC session, as the web client has one."""

import requests

TIMEOUT = 120


class RpcError(Exception):
    """`name` is the class of the server's exception, such as "odoo.exceptions.AccessError"."""

    def __init__(self, data):
        super().__init__(data["message"])
        self.name = data["name"]
        self.traceback = data.get("debug", "")


class Session:
    """Safe to use from several threads: each call has a connection of its own."""

    def __init__(self, url, database, login, password):
        self.url = url
        self.cookies = {}
        self.password = password
        self.info = self.post("/web/session/authenticate", db=database, login=login, password=password)
        self.uid = self.info["uid"]

    def call(self, model, method, *args, **kwargs):
        """For a method on records, the first argument is their ids."""
        return self.post(f"/web/dataset/call_kw/{model}/{method}", model=model, method=method, args=args, kwargs=kwargs)

    def value(self, model, record_id, field):
        return self.call(model, "read", [record_id], [field])[0][field]

    def new_mcp_key(self):
        """As a user gets one: through the wizard and Odoo's identity check."""
        wizard, password = self.call("ai.mcp.key", "create", {"name": "Test"}), {"password": self.password}
        check = [self.call("ai.mcp.key", "action_create", [wizard])["res_id"]]
        self.call("res.users.identitycheck", "write", check, password)
        return self.call("res.users.identitycheck", "run_check", check, context=password)["context"]["default_key"]

    def post(self, path, **params):
        body = {"jsonrpc": "2.0", "method": "call", "params": params}
        response = requests.post(self.url + path, json=body, cookies=self.cookies, timeout=TIMEOUT)
        response.raise_for_status()
        self.cookies = {**self.cookies, **response.cookies.get_dict()}
        reply = response.json()
        if "error" in reply:
            raise RpcError(reply["error"]["data"])
        return reply.get("result")
