"""What may fail, by side and reason. Each pattern is `scenario:check`, with wildcards, and must match a failure."""

EXPECTED = {
    "server": {
        "no resources, prompts, completions or logging": (
            "resources-*",
            "sep-2164-resource-not-found:*",
            "prompts-*",
            "caching:sep-2549-prompts-*",
            "caching:sep-2549-resources-*",
            "completion-complete:*",
            "logging-set-level:*",
            "tools-call-with-logging:*",
            "server-stateless:*-no-log-without-loglevel",
        ),
        "it asks the client nothing": (
            "tools-call-sampling:*",
            "tools-call-elicitation:*",
            "elicitation-*",
            "input-required-result-*",
            "server-stateless:*-undeclared-capability",
            "server-stateless:*-missing-capability-http-400",
            "server-stateless:*-no-independent-requests-on-stream",
        ),
        "results are plain text": (
            "tools-call-image:*",
            "tools-call-audio:*",
            "tools-call-embedded-resource:*",
            "tools-call-mixed-content:*",
        ),
        "no sessions or streams": ("server-sse-*-session", "tools-call-with-progress:*"),
        "its tools have plain schemas": ("json-schema-2020-12:*-tool-found", "http-custom-header-server-validation:*"),
    },
    "client": {
        "it answers no questions": ("elicitation-*", "sep-2322-client-request-state:*"),
        "schemas are simplified for the model": ("json-schema-2020-12-preservation:*-preserved",),
    },
}
