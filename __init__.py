from . import cli, controllers, deprecated, models, wizards
from .hooks import uninstall_hook
