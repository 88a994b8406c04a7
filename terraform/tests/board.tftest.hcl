run "what_is_unset_is_chosen_for_the_morning" {
  command = plan
  module {
    source = "./tests/sizes"
  }
  variables {
    cases = {
      no_schools           = {}
      no_schools_with_room = { tier = "db-custom-1-6144" }
      no_schools_two_spare = { concurrency = 38 }
      no_schools_most      = { mode = "released", concurrency = 1000 }
      one                  = { schools = 1 }
      one_on_a_shared_core = { schools = 1, tier = "db-g1-small" }
      one_on_the_least     = { schools = 1, tier = "db-f1-micro" }
      three_large          = { schools = 3, notices = 20000 }
      four                 = { schools = 4 }
      five                 = { schools = 5 }
      ten_with_room        = { schools = 10, tier = "db-custom-1-6144" }
      ten_in_forties       = { schools = 10, tier = "db-custom-1-6144", concurrency = 40 }
      sixty                = { schools = 60 }
      sixty_large          = { schools = 60, notices = 20000 }
      sixty_on_one         = { schools = 60, concurrency = 500, max_instances = 1 }
      sixty_on_eight       = { schools = 60, max_instances = 8 }
      sixty_kept_warm      = { schools = 60, min_instances = 3 }
      sixty_translated     = { schools = 60, languages = 5 }
      thousand             = { schools = 1000 }
      thousand_small       = { schools = 1000, notices = 200, min_instances = 0 }
    }
  }

  assert {
    condition     = length(output.refused) == 0
    error_message = "Refused: ${jsonencode(output.refused)}"
  }
  assert {
    condition = output.chosen == {
      no_schools           = "held, 0 to 1 x 36 answers, pool 40, 100 slots, 1 CPU, 512Mi, db-custom-1-3840"
      no_schools_with_room = "held, 0 to 1 x 40 answers, pool 44, 100 slots, 1 CPU, 512Mi, db-custom-1-6144"
      no_schools_two_spare = "held, 0 to 1 x 36 answers, pool 40, 100 slots, 1 CPU, 512Mi, db-custom-1-3840"
      no_schools_most      = "released, 0 to 1 x 800 answers, pool 10, 1000 slots, 2 CPU, 2Gi, db-custom-1-3840"
      one                  = "held, 0 to 1 x 36 answers, pool 40, 100 slots, 1 CPU, 512Mi, db-custom-1-3840"
      one_on_a_shared_core = "held, 0 to 1 x 12 answers, pool 15, 100 slots, 1 CPU, 512Mi, db-g1-small"
      one_on_the_least     = "released, 0 to 1 x 40 answers, pool 2, 100 slots, 1 CPU, 512Mi, db-f1-micro"
      three_large          = "held, 0 to 1 x 36 answers, pool 40, 100 slots, 1 CPU, 512Mi, db-custom-1-3840"
      four                 = "held, 0 to 1 x 36 answers, pool 40, 100 slots, 1 CPU, 512Mi, db-custom-1-3840"
      five                 = "released, 0 to 1 x 85 answers, pool 10, 213 slots, 1 CPU, 1Gi, db-custom-1-3840"
      ten_with_room        = "held, 0 to 1 x 77 answers, pool 81, 193 slots, 1 CPU, 1Gi, db-custom-1-6144"
      ten_in_forties       = "held, 2 to 2 x 40 answers, pool 44, 100 slots, 1 CPU, 512Mi, db-custom-1-6144"
      sixty                = "released, 0 to 2 x 800 answers, pool 10, 1000 slots, 2 CPU, 2Gi, db-custom-1-3840"
      sixty_large          = "released, 0 to 2 x 800 answers, pool 10, 1000 slots, 2 CPU, 6Gi, db-custom-1-3840"
      sixty_on_one         = "released, 0 to 1 x 500 answers, pool 10, 1000 slots, 2 CPU, 1Gi, db-custom-1-3840"
      sixty_on_eight       = "released, 0 to 8 x 800 answers, pool 10, 1000 slots, 2 CPU, 2Gi, db-custom-1-6144"
      sixty_kept_warm      = "released, 3 to 3 x 800 answers, pool 10, 1000 slots, 2 CPU, 2Gi, db-custom-1-3840"
      sixty_translated     = "released, 0 to 2 x 800 answers, pool 10, 1000 slots, 2 CPU, 2Gi, db-custom-1-3840"
      thousand             = "released, 10 to 22 x 800 answers, pool 10, 1000 slots, 4 CPU, 11Gi, db-custom-4-15360"
      thousand_small       = "released, 0 to 22 x 800 answers, pool 10, 1000 slots, 2 CPU, 2Gi, db-custom-4-15360"
    }
    error_message = "Chosen: ${jsonencode(output.chosen)}"
  }
}

run "every_board_gets_a_size_that_carries_its_morning" {
  command = plan
  module {
    source = "./tests/sizes"
  }
  variables {
    cases = { for n in [2, 47, 48, 104, 105, 294, 295, 418, 419, 588, 589, 1098] : n => { schools = n } }
  }

  assert {
    condition     = length(output.refused) == 0
    error_message = "Refused: ${jsonencode(output.refused)}"
  }
  assert {
    condition = alltrue([
      for n, size in output.sizes : max(1, size.student.min_instances) * size.student.answers >= n * 17 * 3 / 10
    ])
    error_message = "The morning must not wait for Cloud Run to add an instance: ${jsonencode(output.chosen)}"
  }
}

run "a_size_that_cannot_carry_it_shows_the_arithmetic_and_what_would" {
  command = plan
  module {
    source = "./tests/sizes"
  }
  variables {
    cases = {
      one_class     = { schools = 60, mode = "held", concurrency = 40, max_instances = 1 }
      held          = { schools = 60, mode = "held" }
      too_few       = { schools = 60, concurrency = 458, max_instances = 1 }
      just_enough   = { schools = 60, concurrency = 459, max_instances = 1 }
      small_pool    = { schools = 60, pool_size = 2, max_instances = 1 }
      remedy        = { schools = 60, mode = "released", concurrency = 800, max_instances = 1 }
      weak_tier     = { schools = 1000, tier = "db-custom-2-7680" }
      few_seats     = { schools = 1000, max_connections = 100, pool_size = 10 }
      seats_remedy  = { schools = 1000, max_connections = 220, mode = "released", concurrency = 800, max_instances = 10 }
      too_much_text = { schools = 1000, notices = 20000 }
      text_remedy   = { schools = 1000, notices = 6014 }
    }
  }

  assert {
    condition = output.refused == {
      few_seats     = "budget"
      held          = "budget,morning"
      one_class     = "morning"
      small_pool    = "morning"
      too_few       = "morning"
      too_much_text = "memory"
      weak_tier     = "database_cpus"
    }
    error_message = "Refused: ${jsonencode(output.refused)}"
  }
  assert {
    condition     = output.sizes.one_class.problems.morning == "Students would be turned away. 60 schools x 17 students x 3 s / 10 s x 1.5 for bunched arrivals = 459 answers at once, and held mode has room for 1 instances x 36 = 36 (concurrency 40, pool 40). This would fit: student = { mode = \"released\", concurrency = 800, max_instances = 1 }."
    error_message = output.sizes.one_class.problems.morning
  }
  assert {
    condition     = strcontains(output.sizes.few_seats.problems.budget, "max_instances = 10 } with database.max_connections = 220")
    error_message = output.sizes.few_seats.problems.budget
  }
  assert {
    condition     = endswith(output.sizes.weak_tier.problems.database_cpus, "= 1700 questions a second, and db-custom-2-7680 does 2 CPUs x 500 = 1000. This would fit: database.tier = \"db-custom-4-15360\".")
    error_message = output.sizes.weak_tier.problems.database_cpus
  }
  assert {
    condition     = strcontains(output.sizes.too_much_text.problems.memory, "notices_per_school = 6014,")
    error_message = output.sizes.too_much_text.problems.memory
  }
}
