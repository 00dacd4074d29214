from . import ir_http
from . import ai_provider
from . import ai_run
