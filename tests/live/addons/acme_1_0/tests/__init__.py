from . import test_hooks, test_tools
