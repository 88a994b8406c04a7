# Arithmetic only, with no provider, so that one test run can try many sizes. This file chooses the
# student service's size for the board's morning.

locals {
  schools = coalesce(var.schools, 0)

  students_a_school = 17
  rush_seconds      = 10
  answer_seconds    = 3
  bunching          = 1.5

  students           = local.schools * local.students_a_school
  questions_a_second = local.students / local.rush_seconds
  morning_answers    = ceil(local.students * local.answer_seconds * local.bunching / local.rush_seconds)

  # A prompt and its answer (docs/performance.md). None is taken to be shared, and the whole rush
  # falls within one minute.
  tokens_a_question = 4400 + 150
  morning_tokens    = local.students * local.tokens_a_question

  carries = {
    for mode, option in module.mode : mode => option.size.max_instances * option.size.answers >= local.morning_answers
  }
  held_fits = module.mode["held"].size.max_instances * module.mode["held"].size.pool_size <= local.room && module.mode["held"].size.pool_size >= module.mode["held"].size.concurrency

  mode    = coalesce(var.student.mode, var.schools == null || (local.carries.held && local.held_fits) ? "held" : "released")
  held    = local.mode == "held"
  student = module.mode[local.mode].size

  # The fewest and largest released instances that carry the morning: what is advised when a size fails.
  largest_instance  = 800
  advised_instances = ceil(local.morning_answers / local.largest_instance)
}

module "mode" {
  source   = "../mode"
  for_each = toset(["held", "released"])

  held    = each.key == "held"
  morning = { students = local.students, answers = local.morning_answers }
  room    = local.room
  student = var.student
}
