"""From a vendor bill or a customer's order to a draft."""
