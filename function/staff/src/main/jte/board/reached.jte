@param org.asunani.staff.console.Visit v
@param org.asunani.staff.notice.source.BoardPages.Publication publication
${publication.ended() ? v.t("board.shown_nowhere") : v.t("board.reached", publication.chosen() - publication.behind().size(), publication.chosen())}
