# Files run in the order of their names. Never edit a released changeset: add a file.
databaseChangeLog:
  - includeAll:
      path: changes/
      relativeToChangelogFile: true
