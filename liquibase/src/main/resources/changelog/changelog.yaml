# "Changing the schema" in docs/operations.md has the rules. The version is StartChecks.SCHEMA_VERSION.
databaseChangeLog:
  # First, so that an older release's migrator leaves the database alone even if this run is killed.
  - changeSet:
      id: begin-version-${version}
      author: asunani
      changes:
        - empty: {}

  # Tables and data, in the order of the files' names. Never edit a released changeset: add a file.
  - includeAll:
      path: changelog/changes/

  # Today's functions and triggers. A file runs again whenever it has changed. The last release is
  # serving meanwhile, so each comes after the functions that it calls.
  - include: { file: changelog/functions/money/month_of.sql }
  - include: { file: changelog/functions/money/price_in_force.sql }
  - include: { file: changelog/functions/money/worst_case_cost.sql }
  - include: { file: changelog/functions/money/lock_gate.sql }
  - include: { file: changelog/functions/money/price_mark.sql }
  - include: { file: changelog/functions/money/raise_alert.sql }
  - include: { file: changelog/functions/money/set_limits.sql }
  - include: { file: changelog/functions/money/refuse_change.sql }
  - include: { file: changelog/functions/use/count_use.sql }
  - include: { file: changelog/functions/use/count_refusals.sql }
  - include: { file: changelog/functions/use/mark_wrong.sql }
  - include: { file: changelog/functions/use/note_link_flood.sql }
  - include: { file: changelog/functions/settlement/end_hold.sql }
  - include: { file: changelog/functions/settlement/settle_hold.sql }
  - include: { file: changelog/functions/settlement/end_expired_holds.sql }
  - include: { file: changelog/functions/settlement/close_expired_holds.sql }
  - include: { file: changelog/functions/content/class_view.sql }
  - include: { file: changelog/functions/content/live_view.sql }
  - include: { file: changelog/functions/content/note_content_change.sql }
  - include: { file: changelog/functions/content/note_language_change.sql }
  - include: { file: changelog/functions/sharing/share_answer.sql }
  - include: { file: changelog/functions/sharing/copy_message.sql }
  - include: { file: changelog/functions/sharing/keep_followed_answer.sql }
  - include: { file: changelog/functions/sharing/unsettled_streams.sql }
  - include: { file: changelog/functions/sharing/stop_sharing.sql }
  - include: { file: changelog/functions/admission/admit_question.sql }
  - include: { file: changelog/functions/admission/return_rates.sql }
  - include: { file: changelog/functions/admission/school_obstacles.sql }
  - include: { file: changelog/functions/rendering/text_hash.sql }
  - include: { file: changelog/functions/rendering/timetable_texts.sql }
  - include: { file: changelog/functions/rendering/texts_to_render.sql }
  - include: { file: changelog/functions/rendering/school_texts.sql }
  - include: { file: changelog/functions/rendering/admit_rendering.sql }
  - include: { file: changelog/functions/rendering/settle_rendering.sql }
  - include: { file: changelog/functions/rendering/store_renderings.sql }
  - include: { file: changelog/functions/safeguarding/record_help_call.sql }
  - include: { file: changelog/functions/safeguarding/unseen_calls.sql }
  - include: { file: changelog/functions/school/school_readiness.sql }
  - include: { file: changelog/functions/school/free_retired_name.sql }
  - include: { file: changelog/functions/school/stays_open.sql }
  - include: { file: changelog/functions/use/count_loads.sql }
  - include: { file: changelog/functions/school/erased_tables.sql }
  - include: { file: changelog/functions/school/close_school.sql }

  # Last, since the code serves only once the version that it needs is set.
  - changeSet:
      id: end-version-${version}
      author: asunani
      changes:
        - sql: UPDATE deployment SET schema_version = ${version}
