@param org.asunani.staff.console.Visit v
@param org.asunani.staff.notice.source.BoardPages.Standing standing
${standing.ended() ? v.t("board.shown_nowhere") : v.t("board.reached", standing.chosen() - standing.behind().size(), standing.chosen())}
