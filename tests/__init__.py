from . import (
    test_conversation,
    test_llm_failures,
    test_llm_wire,
    test_provider,
    test_run_control,
    test_run_loop,
    test_run_privacy,
    test_run_proposals,
    test_tour_chat,
    test_tour_proposals,
)
