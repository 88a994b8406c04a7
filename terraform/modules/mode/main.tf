# The student service's size in one mode: what the operator set, and the rest to suit the morning.
# The slots, the kept connections and the answers at once follow the function's own rules.

locals {
  sized           = var.morning.students > 0
  one_class       = 40
  most_slots      = 1000
  most_answers    = floor(local.most_slots * 4 / 5)
  least_instances = max(1, coalesce(var.student.min_instances, 0))

  # A place in held mode costs a connection, so it takes what the morning needs. One in released
  # mode costs only memory, so it takes everyone, as a slow start sends them in together.
  suited_concurrency = min(local.most_answers, var.held ? min(
    max(local.one_class, var.morning.answers),
    coalesce(var.student.pool_size, max(1, floor(var.room / coalesce(var.student.max_instances, local.least_instances)))),
  ) : max(local.one_class, var.morning.students))
  concurrency = coalesce(var.student.concurrency, local.sized ? local.suited_concurrency : local.one_class)
  slots       = min(local.most_slots, max(100, ceil(local.concurrency * 2.5)))

  # Held, it is the smallest pool that has the concurrency left after its kept connections.
  full_pool = coalesce(var.student.pool_size, var.held
    ? min(1000, local.concurrency + min(4, max(1, ceil(local.concurrency / 4) - 1)))
    : min(local.concurrency, 10)
  )
  # Without the schools, nothing could say whether a smaller released pool is enough.
  least_pool = coalesce(var.student.pool_size, var.held ? local.concurrency : local.sized ? 1 : local.full_pool)

  # An estimate: in released mode an answer of 3 s has a connection for 30 ms.
  answers_a_connection = var.held ? 1 : 100
  answers_by_pool = {
    for pool in range(local.least_pool, local.full_pool + 1) : pool => min(
      local.concurrency,
      floor(local.slots * 4 / 5),
      (pool - (pool == 1 ? 0 : min(4, max(1, floor(pool / 5))))) * local.answers_a_connection,
    )
  }

  full_answers = local.answers_by_pool[local.full_pool]
  instances = coalesce(var.student.max_instances, max(
    local.least_instances,
    ceil(var.morning.answers / local.full_answers),
    var.held ? 0 : min(ceil(var.morning.students / local.full_answers), floor(var.room / local.full_pool)),
  ))
  pool    = max(local.least_pool, min(local.full_pool, floor(var.room / local.instances)))
  answers = local.answers_by_pool[local.pool]

  busy_instances = min(local.instances, ceil(var.morning.answers / local.answers))
}
