from fracas_ui.panels import notices
from fracas_ui.widgets.notice import Notice
from support.gm import labels_of


def test_news_leaves_by_itself_and_what_wants_an_answer_stays(qtbot, monkeypatch):
    monkeypatch.setattr(notices, "NEWS_MS", 0)
    qtbot.addWidget(panel := notices.Notices())
    for notice in (Notice("Kept."), Notice("Deleted.", (("Take it back", print),)), Notice("No.", problem=True)):
        panel.post(notice)
    qtbot.waitUntil(lambda: labels_of(panel) == ["Deleted.", "No."])
