"""Calls the named function of `campaigns` with the numbers that follow, and prints its result as JSON."""

import json
import sys
from dataclasses import asdict
from importlib import import_module

import django
from django.db import connection

django.setup()
name, *numbers = sys.argv[1:]
made = getattr(import_module("benchmarks.seeds.campaigns"), name)(*map(int, numbers))
print(json.dumps(made, default=asdict))
connection.close_pool()  # type: ignore[attr-defined]
