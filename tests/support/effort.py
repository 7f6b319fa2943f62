"""Whether to search further than the suite usually has time for."""

import os

THOROUGH = os.environ.get("HYPOTHESIS_PROFILE") == "thorough"
