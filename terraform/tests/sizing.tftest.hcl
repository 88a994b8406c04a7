variables {
  # The most student connections that each tier has room for, beside the default console.
  last_fitting = {
    db-f1-micro         = 2
    db-g1-small         = 15
    db-custom-1-3840    = 40
    db-custom-1-5888    = 40
    db-custom-1-6144    = 90
    db-custom-2-7424    = 90
    db-custom-2-7680    = 190
    db-custom-4-15360   = 240
    db-custom-8-30720   = 290
    db-custom-16-61440  = 390
    db-custom-32-122880 = 490
  }
}

run "each_tier_takes_its_last_fitting_size_and_refuses_the_next" {
  command = plan
  module {
    source = "./tests/sizes"
  }
  variables {
    cases = merge([for tier, n in var.last_fitting : {
      "${tier} held"          = { tier = tier, mode = "held", concurrency = n, max_instances = 1 }
      "${tier} held over"     = { tier = tier, mode = "held", concurrency = n + 1, max_instances = 1 }
      "${tier} many"          = { tier = tier, mode = "held", concurrency = 1, max_instances = n }
      "${tier} many over"     = { tier = tier, mode = "held", concurrency = 1, max_instances = n + 1 }
      "${tier} released over" = { tier = tier, mode = "released", concurrency = 500, max_instances = floor(n / 10) + 1 }
    }]...)
  }

  assert {
    condition     = output.refused == { for name in keys(var.cases) : name => "budget" if endswith(name, "over") }
    error_message = "Refused: ${jsonencode(output.refused)}"
  }
}

run "a_refusal_shows_the_arithmetic_and_settings_that_fit" {
  command = plan
  module {
    source = "./tests/sizes"
  }
  variables {
    cases = {
      too_many        = { max_instances = 3 }
      remedy_1        = { max_instances = 1 }
      remedy_2        = { max_instances = 3, concurrency = 13 }
      remedy_3        = { max_instances = 3, mode = "released" }
      remedy_4        = { max_instances = 3, tier = "db-custom-2-7680" }
      beyond_any_tier = { max_instances = 100, concurrency = 500, mode = "released" }
      released_full   = { max_instances = 4, concurrency = 500, mode = "released" }
      small_pool      = { pool_size = 39 }
      released_pool   = { pool_size = 2, mode = "released", concurrency = 1000 }
      unknown         = { tier = "db-perf-optimized-N-2" }
      unknown_stated  = { tier = "db-perf-optimized-N-2", max_connections = 100 }
      stated_too_low  = { max_connections = 99 }
      more_staff      = { staff_instances = 2 }
      more_surge      = { surge = 3 }
      more_reserve    = { reserve = 11 }
    }
  }

  assert {
    condition = output.refused == {
      beyond_any_tier = "budget"
      more_reserve    = "budget"
      more_staff      = "budget"
      more_surge      = "budget"
      small_pool      = "pool"
      stated_too_low  = "budget"
      too_many        = "budget"
      unknown         = "tier"
    }
    error_message = "Refused: ${jsonencode(output.refused)}"
  }
  assert {
    condition     = output.sizes.too_many.problems.budget == "The database could run out of connections: (3 student instances x pool 40 + 1 staff instances x pool 4) x surge 2 + 2 for jobs + 10 in reserve = 260, and max_connections is 100. Any one of these would fit: student.max_instances = 1; student.concurrency = 13; student.mode = \"released\"; database.tier = \"db-custom-2-7680\"."
    error_message = output.sizes.too_many.problems.budget
  }
  assert {
    condition     = endswith(output.sizes.beyond_any_tier.problems.budget, "fit: student.max_instances = 4; database.max_connections = 2020, on a tier with the memory for it.")
    error_message = output.sizes.beyond_any_tier.problems.budget
  }
  assert {
    condition     = strcontains(output.sizes.small_pool.problems.pool, "pool 39 < concurrency 40")
    error_message = output.sizes.small_pool.problems.pool
  }
  assert {
    condition     = [for name in ["remedy_1", "released_full", "released_pool"] : output.sizes[name].student.memory] == ["512Mi", "1Gi", "2Gi"]
    error_message = "Memory must follow concurrency."
  }
  assert {
    condition     = alltrue([for name, size in output.sizes : size.tier == coalesce(try(var.cases[name].tier, null), "db-custom-1-3840")])
    error_message = "Without the schools, the tier must never change."
  }
}
