# Sourced by the other scripts, which set $root. `prepare [GROUP...]` brings .venv up to date with Destino's
# dependencies and those groups of pyproject.toml; $python is then its interpreter.

python=$root/.venv/bin/python

prepare() {
    for candidate in "$python" python3 python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$candidate" "$root/scripts/update_venv.py" "$@"
            return
        fi
    done
    found=$(python3 --version 2>/dev/null) || found="no python3"
    echo "Destino needs Python 3.11 or newer, and this computer has $found." >&2
    return 1
}
