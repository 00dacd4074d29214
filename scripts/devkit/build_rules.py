"""What differs between the addon's source, which is for Odoo 17, and its builds for later series.

`files` holds glob patterns separated by spaces, in which `*` also crosses folders.
"""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple


class Rule(NamedTuple):
    """Replace `pattern`, inside each match of `within`. Rules apply in order and keep the number of lines."""

    files: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    within: str = r".+"


class Refusal(NamedTuple):
    """Fail the build if `pattern` is left after the rules."""

    files: str
    pattern: str
    advice: str


class Build(NamedTuple):
    rules: tuple[Rule, ...]
    refusals: tuple[Refusal, ...]


def record(model: str) -> str:
    return rf'<record\b[^>]*\bmodel="{re.escape(model)}"[^>]*(?<!/)>.*?</record>'


def field(names: str) -> str:
    return rf'<field name="(?:{names})"(?:[^>\n]*/>|[^>\n]*>[^<\n]*</field>)'


def _constraints(found: re.Match[str]) -> str:
    """Odoo 19 wants a class attribute for each constraint, named after it."""
    indent, rows = found["indent"], found["rows"]
    names = re.findall(r'\(\s*"(\w+)",', rows)
    parsed = ast.parse(rows, mode="eval").body
    if not isinstance(parsed, ast.List) or len(parsed.elts) != len(names):
        return found[0]
    return f"{indent}[{', '.join('_' + name for name in names)}] = [models.Constraint(*row[1:]) for row in {rows}]"


# These tell the series apart by themselves, or do not run in Odoo.
LEFT_ALONE = "compat.py static/src/compat.js scripts/* docs/*"
COMPOSER = "static/src/writing/buttons.xml"

SINCE_18 = (
    # Views
    Rule("*.xml", r"<(/?)tree\b", r"<\1list"),
    Rule("*.xml", r"(?<=/)tree\b", "list", within=r'expr="[^"]*"'),
    Rule("*.xml", r"\btree\b", "list", within=field("view_mode|binding_view_types")),
    Rule("*.xml", r"\btree\b", "list", within=r'\bmode="[^"]*"'),
    Rule("*.xml *.py", r"\btree_view_ref\b", "list_view_ref"),
    Rule("*.xml *.py", r"\btree\b", "list", within=r"""["']view_mode["']: ["'][\w,]+["']"""),
    Rule("*.py", r'(?<=, )"tree"(?=[)\]])', '"list"', within=r'"views": [^\n]*'),
    Rule("*.xml", r't-name="kanban-box"', 't-name="card"'),
    Rule("*.xml", r'(?s)<div class="oe_chatter">.*?</div>', lambda found: "<chatter/>" + "\n" * found[0].count("\n")),
    # Scheduled actions
    Rule("*.xml", field("numbercall|doall"), "", within=record("ir.cron")),
)

ONLY_18 = (
    # The composer has several rows of buttons. Each one that is shown while writing has the emoji picker.
    Rule(COMPOSER, r'"mail\.Composer"', '"mail.Composer.emojiPicker"'),
    Rule(COMPOSER, r'''"//div\[@t-ref='main-actions'\]" position="inside"''', '"//button" position="after"'),
    Rule(COMPOSER, r"\balign-self-center\b", "align-self-start"),
)

SINCE_19 = (
    # Views
    Rule("*.xml", r' (?:expand|string)="[^"]*"', "", within=r"<group\b[^>]*>(?=(?:(?!<search\b).)*</search>)"),
    Rule("*.xml", r"\binline\b", "current", within=field("target")),
    # The composer's buttons, which have a template of their own
    Rule(COMPOSER, r'"mail\.Composer"', '"mail.Composer.quickActions"'),
    Rule(COMPOSER, r"@t-ref='main-actions'", "hasclass('o-mail-Composer-mainActions')"),
    # Groups, which are filed under a privilege
    Rule("*.xml", r'name="category_id"', 'name="privilege_id"', within=record("res.groups")),
    Rule("*.xml", r'name="users"', 'name="user_ids"', within=record("res.groups")),
    Rule("*.xml", r'name="parent_id"', 'name="category_id"', within=record("ir.module.category")),
    Rule("*.xml", r'<record\b([^>]*)"ir\.module\.category"', r'<record\1"res.groups.privilege"'),
    Rule("*.xml", r"\buser\.groups_id\b", "user.all_group_ids"),
    Rule("*.xml", r'name="groups_id"', 'name="group_ids"'),
    Rule("tests/*.py", r"\bgroups_id\b", "group_ids"),
    # Python
    Rule("*.py", r"(?ms)^(?P<indent> +)_sql_constraints = (?P<rows>\[[^\n]*\]$|\[.*?^(?P=indent)\])", _constraints),
    Rule("controllers/*.py", r'\btype="json"', 'type="jsonrpc"'),
)

REFUSED_SINCE_18 = (
    Refusal("*.xml", r'name="(?:numbercall|doall)"', "Odoo 18 has no such field"),
    Refusal("*.xml", r"\boe_chatter\b", 'write it as <div class="oe_chatter">'),
    Refusal("*.py", r"\.(?:check_access_rights|check_access_rule)\(", "deprecated in Odoo 18; use compat.py"),
    Refusal("*.py", r"\.(?:_sendmany|user_has_groups|name_get)\(", "gone in Odoo 18; use compat.py"),
    Refusal("*.js", r"""useService\(["'](?:rpc|user)["']\)""", "not a service in Odoo 18; use compat.js"),
)

REFUSED_SINCE_19 = (
    Refusal("*.xml *.py", r"\bgroups_id\b", "in Odoo 19 group_ids omits implied groups; use compat.py"),
    Refusal("*.py", r"\b_sql_constraints =", "write it as a list of tuples, each starting with a plain name"),
)


def _build(series: int, rules: tuple[Rule, ...], refusals: tuple[Refusal, ...]) -> Build:
    version = Rule("__manifest__.py", r'"version": "17\.0\.', f'"version": "{series}.0.')
    other_version = Refusal("__manifest__.py", rf'"version": "(?!{series}\.0\.)', "the version must start with 17.0.")
    return Build((version, *rules), (other_version, *refusals))


BUILDS = {
    18: _build(18, SINCE_18 + ONLY_18, REFUSED_SINCE_18),
    19: _build(19, SINCE_18 + SINCE_19, REFUSED_SINCE_18 + REFUSED_SINCE_19),
}
