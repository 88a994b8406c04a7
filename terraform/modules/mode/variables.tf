variable "held" {
  description = "Whether an answer keeps its connection while the model streams."
  type        = bool
}

variable "morning" {
  description = "How many students ask, and how many answers at once that takes. Both are zero where the schools are not given."
  type        = object({ students = number, answers = number })
}

variable "room" {
  description = "The most that instances x pool may be."
  type        = number
}

variable "student" {
  description = "What the operator set, with null for the rest."
  type        = object({ concurrency = number, max_instances = number, min_instances = number, pool_size = number })
}
