from tests.web.conftest import shared_stage, stage  # noqa: F401
