# Sizes every case at once, each as a change to the default size.

terraform {
  required_version = ">= 1.11"
}

variable "cases" {
  description = "The sizes to try, by name."
  type = map(object({
    tier            = optional(string, "db-custom-1-3840")
    max_connections = optional(number)
    concurrency     = optional(number, 40)
    max_instances   = optional(number, 1)
    mode            = optional(string, "held")
    pool_size       = optional(number)
    staff_instances = optional(number, 1)
    surge           = optional(number, 2)
    reserve         = optional(number, 10)
  }))
}

module "sizing" {
  source   = "../../modules/sizing"
  for_each = var.cases

  database = each.value
  margins  = each.value
  staff    = { max_instances = each.value.staff_instances, pool_size = 4 }
  student  = each.value
}

output "sizes" {
  description = "What the module made of each case."
  value       = module.sizing
}

output "refused" {
  description = "The rules that each refused case breaks."
  value = {
    for name, size in module.sizing :
    name => join(",", [for rule, problem in size.problems : rule if problem != ""])
    if length(compact(values(size.problems))) > 0
  }
}
