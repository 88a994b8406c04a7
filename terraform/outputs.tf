output "command_environments" {
  description = "Shell lines that point the asunani command at this deployment: student for doctor, staff for the admin commands. They hold no secret."
  value = {
    for program in ["staff", "student"] : program => join("\n", [
      for name, value in local.environments[program] : "export ${name}='${replace(value, "'", "'\\''")}'"
    ])
  }
}

output "connection_budget" {
  description = "How the database's connections are shared out."
  value       = module.sizing.budget
}

output "images" {
  description = "What is running. To roll back, give an earlier value as the images input."
  value       = local.images
}

output "size" {
  description = "The size that was given or chosen. answers is how many one student instance streams at once. morning_tokens_a_minute is what the model's quota must allow, and is null without schools or a model."
  value       = { student = module.sizing.student, database_tier = module.sizing.tier, morning_tokens_a_minute = local.morning_tokens }
}

output "staff_url" {
  description = "The console."
  value       = local.urls.staff
}

output "student_url" {
  description = "The student page, and the start of every class link."
  value       = local.public_url
}
