output "budget" {
  description = "How the database's connections are shared out."
  value = {
    arithmetic          = local.arithmetic
    jobs                = local.jobs
    max_connections     = local.max_connections
    needed              = local.needed
    staff_connections   = local.staff_connections
    student_connections = local.student_connections
    student_pool        = local.student.pool_size
  }
}

output "morning" {
  description = "The tokens that the model handles in the morning's minute."
  value = {
    arithmetic = "${local.schools} schools x ${local.students_a_school} students x ${local.tokens_a_question} tokens = ${local.morning_tokens} tokens in a minute"
    tokens     = local.morning_tokens
  }
}

output "problems" {
  description = "For each rule, why this size breaks it and what would fit; or empty."
  value       = local.problems
}

output "student" {
  description = "The student service's size, with everything that the operator left unset."
  value       = merge(local.student, local.limits)
}

output "tier" {
  description = "The database's tier."
  value       = local.tier
}
