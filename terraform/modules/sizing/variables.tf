variable "database" {
  description = "As in the root module."
  type        = object({ tier = string, max_connections = optional(number) })
}

variable "margins" {
  description = "The root module's connection_margins."
  type        = object({ surge = number, reserve = number })
}

variable "staff" {
  description = "As in the root module."
  type        = object({ max_instances = number, pool_size = number })
}

variable "student" {
  description = "As in the root module."
  type        = object({ concurrency = number, max_instances = number, mode = string, pool_size = optional(number) })
}
