# A deployment for a board of education. Copy this folder beside itself, and change what is marked.

terraform {
  required_version = ">= 1.11"
}

module "asunani" {
  source = "./.."

  # Change these.
  project_id    = "my-board-asunani"
  first_admin   = "it@board.example"
  staff_members = ["group:teachers@board.example"]
  operators     = ["group:it@board.example"]
  currency      = "JPY"
  usd_rate      = 160

  # The mode, the instances, their memory and the database's tier follow from this.
  schools = 60

  # Calls for help reach the safeguarding staff by mail.
  mail = {
    from             = "asunani@board.example"
    smtp_url         = "smtp://asunani@smtp.board.example:587"
    password_version = 1
  }
  smtp_password = var.smtp_password

  # The plan fails until you confirm this, or choose another model. See docs/operations.md.
  gemini_agreement_covers_students = var.gemini_agreement_covers_students
}

variable "gemini_agreement_covers_students" {
  description = "Does your agreement with Google allow Gemini for students of your schools' ages? (true or false)"
  type        = bool
}

variable "smtp_password" {
  description = "The mail server's password."
  type        = string
  ephemeral   = true
  sensitive   = true
}

output "asunani" {
  description = "The two URLs, the size, the connection budget, the images, and settings for the asunani command."
  value       = module.asunani
}
