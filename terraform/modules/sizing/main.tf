# Arithmetic only, with no provider, so that one test run can try many sizes. The functions check
# the same rule at start, in ConnectionBudget.java.

locals {
  # Cloud SQL's own max_connections for each band of memory, and the band's smallest tier.
  bands = [
    { memory_mb = 614, connections = 25, tier = "db-f1-micro" },
    { memory_mb = 1740, connections = 50, tier = "db-g1-small" },
    { memory_mb = 3840, connections = 100, tier = "db-custom-1-3840" },
    { memory_mb = 6144, connections = 200, tier = "db-custom-1-6144" },
    { memory_mb = 7680, connections = 400, tier = "db-custom-2-7680" },
    { memory_mb = 15360, connections = 500, tier = "db-custom-4-15360" },
    { memory_mb = 30720, connections = 600, tier = "db-custom-8-30720" },
    { memory_mb = 61440, connections = 800, tier = "db-custom-16-61440" },
    { memory_mb = 122880, connections = 1000, tier = "db-custom-32-122880" },
  ]
  custom_memory_mb = try(tonumber(regex("^db-custom-\\d+-(\\d+)$", var.database.tier)[0]), 0)

  # Zero for an unknown tier.
  tier_connections = max(0, [
    for band in local.bands : band.connections
    if band.tier == var.database.tier || band.memory_mb <= local.custom_memory_mb
  ]...)
  max_connections = coalesce(var.database.max_connections, local.tier_connections)

  held          = var.student.mode == "held"
  released_pool = min(var.student.concurrency, 10)
  pool          = coalesce(var.student.pool_size, local.held ? var.student.concurrency : local.released_pool)

  # The migration and the sweep, with one connection each.
  jobs                = 2
  student_connections = var.student.max_instances * local.pool
  staff_connections   = var.staff.max_instances * var.staff.pool_size
  needed              = (local.student_connections + local.staff_connections) * var.margins.surge + local.jobs + var.margins.reserve

  arithmetic = format(
    "(%d student instances x pool %d + %d staff instances x pool %d) x surge %d + %d for jobs + %d in reserve = %d, and max_connections is %d",
    var.student.max_instances, local.pool, var.staff.max_instances, var.staff.pool_size,
    var.margins.surge, local.jobs, var.margins.reserve, local.needed, local.max_connections,
  )

  # The most that student instances x pool may be.
  room              = floor((local.max_connections - local.jobs - var.margins.reserve) / var.margins.surge) - local.staff_connections
  fitting_instances = floor(local.room / local.pool)
  fitting_pool      = floor(local.room / var.student.max_instances)
  pool_is_derived   = var.student.pool_size == null
  fitting_tier      = try([for band in local.bands : band.tier if band.connections >= local.needed][0], null)

  remedies = compact([
    local.fitting_instances >= 1 ? "student.max_instances = ${local.fitting_instances}" : null,
    local.held && local.pool_is_derived && local.fitting_pool >= 1 ? "student.concurrency = ${local.fitting_pool}" : null,
    local.held && local.pool_is_derived && local.fitting_pool >= local.released_pool ? "student.mode = \"released\"" : null,
    local.fitting_pool >= (local.held ? var.student.concurrency : 1) ? "student.pool_size = ${local.fitting_pool}" : null,
    var.database.max_connections == null && local.fitting_tier != null
    ? "database.tier = \"${local.fitting_tier}\""
    : "database.max_connections = ${local.needed}, on a tier with the memory for it",
  ])
}
