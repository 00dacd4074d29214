"""What Odoo's form view adds to a write: the domains of its links, and the values that its onchanges fill in."""
