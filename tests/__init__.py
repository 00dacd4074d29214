from . import test_llm_failures
from . import test_llm_wire
