module "sizing" {
  source = "./modules/sizing"

  database = var.database
  margins  = var.connection_margins
  staff    = var.staff
  student  = var.student
}

# Known from the inputs alone, so a size that does not fit stops the plan and nothing is made.
resource "terraform_data" "connection_budget" {
  lifecycle {
    precondition {
      condition     = module.sizing.problems.tier == ""
      error_message = module.sizing.problems.tier
    }
    precondition {
      condition     = module.sizing.problems.pool == ""
      error_message = module.sizing.problems.pool
    }
    precondition {
      condition     = module.sizing.problems.budget == ""
      error_message = module.sizing.problems.budget
    }
  }
}
