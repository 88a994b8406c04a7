# The schema of 0.1.0, and the mailboxes that came after it.
databaseChangeLog:
  - include:
      file: migration/format-1.yaml
  - include:
      file: changelog/changes/110-mail.sql
