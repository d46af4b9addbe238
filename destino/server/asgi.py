import gc
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "destino.settings")
django.setup(set_prefix=False)

from destino.server.static import with_static  # noqa: E402
from destino.web.site import Site  # noqa: E402

application = with_static(Site())
# Or each full collection would walk all of Django, and hold up a click for tens of milliseconds.
gc.freeze()
# Rows point at each other, so at the usual 700 the collector would run in the middle of every click.
gc.set_threshold(20_000)
