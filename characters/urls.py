from django.urls import URLPattern, URLResolver, include, path

from campaigns.pictures import MAX_BODY
from characters.api import cast as cast_api
from characters.api import files as files_api
from characters.api import sheet as sheet_api
from characters.importers.files import MAX_BODY as MAX_FILE_BODY
from characters.views import cast, files, paper, sharing, sheet
from core.middleware_marks import body_limit

character_pages = [
    path("", sheet.sheet, name="sheet"),
    path("history/", sheet.history, name="sheet-history"),
    path("export/", files.export, name="export-character"),
    path("print/", paper.filled, name="print-sheet"),
    path("rename/", cast.rename, name="rename"),
    path("colour/", cast.recolour, name="recolour"),
    path("portrait/", cast.portrait, name="portrait"),
    path("clone/", cast.clone, name="clone"),
    path("hide/", cast.hide, name="hide"),
    path("hand-over/", cast.hand_over, name="hand-over"),
    path("share/", sharing.share, name="share-character"),
    path("retire/", cast.retire, name="retire"),
    path("delete/", cast.delete, name="delete-character"),
    path("restore/", cast.restore, name="restore"),
    path("edit/", sheet.edit, name="edit-sheet"),
    path("pools/<key:key>/", sheet.adjust_pool, name="adjust-pool"),
    path("tracks/<key:key>/", sheet.mark_box, name="mark-box"),
    path("wounds/<key:key>/", sheet.mark_wound, name="mark-wound"),
    path("ratings/<key:key>/", sheet.rate, name="rate"),
    path("rows/<key:key>/", sheet.add_row, name="add-row"),
    path("rows/<key:key>/<key:row>/clear/", sheet.clear_row, name="clear-row"),
    path("fields/", sheet.custom_field, name="add-field"),
    path("fields/<slug:key>/", sheet.custom_field, name="change-field"),
    path("submit/", sheet.submit, name="submit"),
    path("approve/", sheet.approve, name="approve"),
    path("send-back/", sheet.send_back, name="send-back"),
    path("waive/", sheet.waive, name="waive"),
]

pages: list[URLPattern | URLResolver] = [
    path("campaigns/<int:campaign_id>/characters/", cast.roster, name="roster"),
    path("campaigns/<int:campaign_id>/characters/new/", cast.create, name="create-character"),
    path("campaigns/<int:campaign_id>/characters/import/", files.bring_in, name="import-characters"),
    path("campaigns/<int:campaign_id>/characters/blank/", paper.blank, name="blank-sheet"),
    path("characters/<int:character_id>/", include(character_pages)),
]

character_routes = [
    path("", cast_api.CharacterDetail.as_view(), name="character"),
    path("portrait/", body_limit(MAX_BODY)(cast_api.Portrait.as_view()), name="portrait"),
    path("export/", files_api.Export.as_view(), name="export-character"),
    path("clone/", cast_api.Clone.as_view(), name="clone"),
    path("restore/", cast_api.Restore.as_view(), name="restore"),
    path("pools/<key:key>/adjust/", sheet_api.AdjustPool.as_view(), name="adjust-pool"),
    path("tracks/<key:key>/mark/", sheet_api.MarkBox.as_view(), name="mark-box"),
    path("wounds/<key:key>/mark/", sheet_api.MarkWound.as_view(), name="mark-wound"),
    path("lists/<key:key>/", sheet_api.AddRow.as_view(), name="add-row"),
    path("fields/", sheet_api.Fields.as_view(), name="fields"),
    path("fields/<slug:key>/", sheet_api.FieldDetail.as_view(), name="field"),
    path("history/", sheet_api.History.as_view(), name="history"),
    path("submit/", sheet_api.Submit.as_view(), name="submit"),
    path("approve/", sheet_api.Approve.as_view(), name="approve"),
    path("send-back/", sheet_api.SendBack.as_view(), name="send-back"),
    path("waive/", sheet_api.Waive.as_view(), name="waive"),
]

routes: list[URLPattern | URLResolver] = [
    path("campaigns/<int:campaign_id>/characters/", cast_api.Characters.as_view(), name="characters"),
    path(
        "campaigns/<int:campaign_id>/characters/import/",
        body_limit(MAX_FILE_BODY)(files_api.Import.as_view()),
        name="import-characters",
    ),
    path("characters/<int:character_id>/", include(character_routes)),
]
