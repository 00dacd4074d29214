from . import mcp, oauth, oauth_consent, table
