from . import mcp, mcp_sign_in, oauth, oauth_consent, table
