# The schema of 0.1.0.
databaseChangeLog:
  - include:
      file: changelog/changes/001-schools.sql
  - include:
      file: changelog/changes/002-notices.sql
  - include:
      file: changelog/changes/003-money.sql
  - include:
      file: changelog/changes/004-quota.sql
  - include:
      file: changelog/changes/005-conversations.sql
  - include:
      file: changelog/changes/010-staff.sql
  - include:
      file: changelog/changes/099-version-1.sql
