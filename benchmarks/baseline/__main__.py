"""Seats the tables, prints the port and the seats as JSON, and serves as Destino does."""

import gc
import json
import socket
import sys
from dataclasses import asdict

import django
import uvicorn
from django.core.management import call_command
from django.db import connection, transaction

django.setup()

from django.contrib.auth.models import User  # noqa: E402

from benchmarks.baseline.models import Character  # noqa: E402
from benchmarks.baseline.site import application  # noqa: E402
from benchmarks.seats import FIRST_POINTS, Seat, sign_in  # noqa: E402


def seat(table: int, place: int) -> Seat:
    user = User.objects.create(username=f"{table}-{place}")
    hero = Character.objects.create(table=table, owner=user, name=f"Hero {place}", fate_points=FIRST_POINTS)
    return Seat(sign_in(user), f"/tables/{table}/", f"/characters/{hero.pk}/points/" if place else "")


def main(tables: int, seats: int) -> None:
    call_command("migrate", "auth", verbosity=0)
    call_command("migrate", run_syncdb=True, verbosity=0)
    with transaction.atomic():
        seated = [[asdict(seat(table, place)) for place in range(seats)] for table in range(tables)]
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
    connection.close()
    listener = socket.create_server(("127.0.0.1", 0))
    print(json.dumps([listener.getsockname()[1], seated]), flush=True)
    gc.freeze()
    config = uvicorn.Config(
        application,
        loop="uvloop",
        http="httptools",
        ws="websockets-sansio",
        lifespan="off",
        ws_per_message_deflate=False,
        access_log=False,
        log_level="warning",
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener])


main(*map(int, sys.argv[1:]))
