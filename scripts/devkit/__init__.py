"""What the scripts share: getting an Odoo, a database and a browser, and running them."""
