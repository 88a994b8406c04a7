output "budget" {
  description = "How the database's connections are shared out."
  value = {
    arithmetic          = local.arithmetic
    jobs                = local.jobs
    max_connections     = local.max_connections
    needed              = local.needed
    staff_connections   = local.staff_connections
    student_connections = local.student_connections
    student_pool        = local.pool
  }
}

output "problems" {
  description = "For each rule, why this size breaks it and what would fit; or empty."
  value = {
    tier = local.max_connections > 0 ? "" : "The tier ${var.database.tier} is not known here. Set database.max_connections to what it allows; this size needs ${local.needed}."

    pool = !local.held || local.pool >= var.student.concurrency ? "" : "In held mode each answer keeps a connection, but pool ${local.pool} < concurrency ${var.student.concurrency}. Leave student.pool_size out, or set student.concurrency = ${local.pool}, or student.mode = \"released\"."

    budget = local.max_connections == 0 || local.needed <= local.max_connections ? "" : "The database could run out of connections: ${local.arithmetic}. Any one of these would fit: ${join("; ", local.remedies)}."
  }
}

output "student_limits" {
  description = "A student instance's CPU and memory, which grow with its answers in flight."
  value = {
    cpu    = var.student.concurrency <= 500 ? "1" : "2"
    memory = var.student.concurrency <= 40 ? "512Mi" : var.student.concurrency <= 500 ? "1Gi" : "2Gi"
  }
}
