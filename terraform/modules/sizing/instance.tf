# A student instance's memory and CPUs.

locals {
  # Any instance may be asked by any school, so each keeps every school's index. A notice of 200
  # characters takes 1.55 KB, and a fifth is added for longer ones. Its search words and each
  # translation add to that, up to 5 MB a school.
  notice_bytes    = 1550 * 1.2
  rendering_bytes = 460 + 250 * var.languages_per_school
  school_bytes    = var.notices_per_school * local.notice_bytes + min(var.notices_per_school * local.rendering_bytes, 5000000)

  # The heap is 60% of the memory. The indexes leave a quarter of it, and at least 140 MiB, as in SchoolIndexes.java.
  index_mib      = ceil(local.schools * local.school_bytes / 1048576)
  heap_share     = 0.6
  index_share    = local.heap_share * 0.75
  for_notices    = ceil(max(local.index_mib / local.index_share, (local.index_mib + 140) / local.heap_share))
  for_answers    = local.student.concurrency <= 40 ? 512 : local.student.concurrency <= 500 ? 1024 : 2048
  wanted_mib     = max(local.for_notices, local.for_answers)
  memory_gib     = ceil(local.wanted_mib / 1024)
  most_gib       = 32
  cpus_by_memory = local.memory_gib <= 4 ? 1 : local.memory_gib <= 8 ? 2 : local.memory_gib <= 16 ? 4 : local.memory_gib <= 24 ? 6 : 8

  # A warm CPU does four times as many (docs/performance.md), but a morning finds its instance cold.
  questions_a_cpu = 100
  needs_two_cpus  = local.student.concurrency > 500 || local.questions_a_second > local.questions_a_cpu * local.student.busy_instances

  limits = {
    cpu    = tostring(max(local.cpus_by_memory, local.needs_two_cpus ? 2 : 1))
    memory = local.wanted_mib <= 512 ? "512Mi" : "${local.memory_gib}Gi"
  }
}
