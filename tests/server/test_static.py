import json

from destino.server import static


def test_files_are_collected_again_when_a_source_changes(settings, monkeypatch, tmp_path):
    source = tmp_path / "sources/site.css"
    source.parent.mkdir()
    monkeypatch.setenv("DESTINO_DATA", str(tmp_path))
    settings.STATIC_ROOT = root = tmp_path / "static"
    settings.STATICFILES_DIRS = [source.parent]
    settings.STORAGES = {
        "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"}
    }

    def collect(styles):
        source.write_text(styles)
        static.collect_if_changed()
        return root / json.loads((root / "staticfiles.json").read_text())["paths"]["site.css"]

    red, tan = collect("a { color: red }"), collect("a { color: tan }")

    assert tan.read_text() == "a { color: tan }"
    assert not red.exists()
