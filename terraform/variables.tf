variable "alert_channels" {
  description = "Notification channels that you have made in this project, such as a pager or a chat room. They get every alert, beside alert_emails."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for channel in var.alert_channels : can(regex("^projects/[^/]+/notificationChannels/[^/]+$", channel))])
    error_message = "Each channel must be projects/PROJECT/notificationChannels/ID, as `gcloud beta monitoring channels list` names it."
  }
}

variable "alert_emails" {
  description = "Who is told when the deployment is unwell. By default, first_admin."
  type        = set(string)
  default     = null

  validation {
    condition     = try(length(var.alert_emails), 1) + length(var.alert_channels) > 0
    error_message = "Nobody would be alerted. Give alert_emails or alert_channels."
  }
}

variable "billing_budget" {
  description = "A monthly budget for the whole project, hosting included. It mails, and stops nothing. account is the project's billing account. monthly is in that account's currency; give currency if that is not the currency of the limits."
  type = object({
    account  = string
    monthly  = number
    currency = optional(string)
  })
  default = null

  validation {
    condition     = var.billing_budget == null || can(regex("^[0-9A-F]{6}(-[0-9A-F]{6}){2}$", var.billing_budget.account))
    error_message = "account must be a billing account's id, such as 01A2B3-C4D5E6-F7A8B9, without \"billingAccounts/\"."
  }
  validation {
    condition     = var.billing_budget == null ? true : try(var.billing_budget.monthly >= 1 && var.billing_budget.monthly % 1 == 0, false)
    error_message = "monthly must be a whole number above zero."
  }
  validation {
    condition     = can(regex("^[A-Z]{3}$", try(coalesce(var.billing_budget.currency), "JPY")))
    error_message = "currency must be an ISO 4217 code in capitals, such as JPY."
  }
  validation {
    condition     = var.billing_budget == null || try(length(var.alert_emails), 1) <= 5
    error_message = "A billing budget can mail at most five addresses. Put a group's address in alert_emails."
  }
}

variable "connection_margins" {
  description = "Room in the connection budget. surge multiplies the instances, for rollouts and Cloud Run's soft maximum; reserve is for operators and Cloud SQL itself."
  type = object({
    surge   = optional(number, 2)
    reserve = optional(number, 10)
  })
  default  = {}
  nullable = false

  validation {
    condition     = contains(range(2, 101), var.connection_margins.surge)
    error_message = "surge must be a whole number from 2 to 100. In a rollout the new instances start while the old ones still hold their connections."
  }
  validation {
    condition     = contains(range(6, 1001), var.connection_margins.reserve)
    error_message = "reserve must be a whole number from 6 to 1000. Cloud SQL keeps and uses several connections itself."
  }
}

variable "country" {
  description = "Whose helplines are shown when a student's school is not known."
  type        = string
  default     = "JP"
  nullable    = false

  validation {
    condition     = can(regex("^[A-Z]{2}$", var.country))
    error_message = "country must be an ISO 3166 code in capitals, such as JP."
  }
}

variable "currency" {
  description = "The currency of every limit and charge. It cannot change once a school exists."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[A-Z]{3}$", var.currency))
    error_message = "currency must be an ISO 4217 code in capitals, such as JPY."
  }
}

variable "database" {
  description = "The Cloud SQL instance. An unset tier is db-custom-1-3840, or larger if the schools need it. max_connections follows from the tier's memory; give it only for a tier that this module does not know. Changing either restarts the database. To lower either, first apply the smaller student and staff sizes."
  type = object({
    tier                = optional(string)
    max_connections     = optional(number)
    high_availability   = optional(bool, false)
    deletion_protection = optional(bool, true)
  })
  default  = {}
  nullable = false

  validation {
    condition     = var.database.max_connections == null ? true : var.database.max_connections % 1 == 0 && var.database.max_connections >= 14 && var.database.max_connections <= 262143
    error_message = "max_connections must be a whole number from 14 to 262143."
  }
}

variable "first_admin" {
  description = "The Google account that can first sign in to the console, and add everyone else."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[^@:\\s]+@[^@\\s]+$", var.first_admin))
    error_message = "first_admin must be a plain e-mail address, without \"user:\"."
  }
}

variable "fiscal_year_start_month" {
  description = "The month in which finance's year begins."
  type        = number
  default     = 4
  nullable    = false

  validation {
    condition     = contains(range(1, 13), var.fiscal_year_start_month)
    error_message = "fiscal_year_start_month must be a whole number from 1 to 12."
  }
}

variable "gemini_agreement_covers_students" {
  description = "Set to true to confirm that your agreement with Google allows Gemini in a service for students of your schools' ages."
  type        = bool
  default     = false
  nullable    = false
}

variable "images" {
  description = "Images from your own pipeline, each by digest or by a tag that never moves. Without them, the apply builds this checkout with Maven."
  type = object({
    migrate = string
    staff   = string
    student = string
  })
  default = null
}

variable "languages_per_school" {
  description = "The languages that a school's notices are translated into, on average. It adds to the student instances' memory."
  type        = number
  default     = 1
  nullable    = false

  validation {
    condition     = var.languages_per_school >= 0 && var.languages_per_school <= 6
    error_message = "languages_per_school must be from 0 to 6, the languages of the student page."
  }
}

variable "mail" {
  description = "How calls for help and spending alerts are mailed. Without it they are only shown in the console. With a password, set password_version to 1, and raise it whenever smtp_password changes."
  type = object({
    from             = string
    smtp_url         = string
    password_version = optional(number)
  })
  default = null

  validation {
    condition     = var.mail == null || can(regex("^smtps?://([^/:@]+@)?[^/@]+$", var.mail.smtp_url))
    error_message = "smtp_url must be smtp://USER@HOST:PORT or smtps://USER@HOST:PORT, with %40 for an @ in the user. Give the password as smtp_password, which keeps it out of the state."
  }
  validation {
    condition     = !try(endswith(var.mail.smtp_url, ":25"), false)
    error_message = "Google Cloud blocks port 25, so no call for help would be mailed. Use 587, or 465 with smtps://."
  }
  validation {
    condition     = try(strcontains(var.mail.smtp_url, "@") == (var.mail.password_version != null), true)
    error_message = "A user in smtp_url and password_version go together. For a relay that needs no login, leave out both."
  }
}

variable "model" {
  description = "Who answers: \"gemini\", \"openai\" (any compatible endpoint at url) or \"none\" (the notice list and search only). With a key, set key_version to 1, and raise it whenever model_key changes. max_output_tokens caps thinking and answer together, at 1024 if unset; a model that thinks needs more, and each question then holds more of its school's limit."
  type = object({
    provider          = optional(string, "gemini")
    name              = optional(string)
    location          = optional(string, "global")
    url               = optional(string)
    key_version       = optional(number)
    max_output_tokens = optional(number)
  })
  default  = {}
  nullable = false

  validation {
    condition     = contains(["gemini", "openai", "none"], var.model.provider)
    error_message = "provider must be \"gemini\", \"openai\" or \"none\"."
  }
  validation {
    condition     = var.model.provider != "openai" || (var.model.name != null && can(regex("^https://[^/@]+(/|$)", var.model.url)))
    error_message = "The provider \"openai\" needs a name, and an https url with no password in it."
  }
  validation {
    condition     = var.model.provider == "openai" || (var.model.url == null && var.model.key_version == null)
    error_message = "url and key_version are for the provider \"openai\". Set that provider, or remove them."
  }
  validation {
    condition     = var.model.max_output_tokens == null ? true : var.model.max_output_tokens % 1 == 0 && var.model.max_output_tokens >= 1 && var.model.max_output_tokens <= 65536
    error_message = "max_output_tokens must be a whole number from 1 to 65536."
  }
}

variable "model_key" {
  description = "The OpenAI-compatible provider's key. It goes to Secret Manager, and into neither plan nor state."
  type        = string
  default     = null
  ephemeral   = true
  sensitive   = true

  validation {
    condition     = (var.model_key == null) == (var.model.key_version == null)
    error_message = "model_key and model.key_version go together. Terraform does not keep the key, so give it to every plan and apply, as TF_VAR_model_key."
  }
}

variable "notices_per_school" {
  description = "A school's live notices, on average, counting 200 characters as one. With schools, it sets the student instances' memory. The default is the most that the standard plan allows."
  type        = number
  default     = 2000
  nullable    = false

  validation {
    condition     = var.notices_per_school % 1 == 0 && var.notices_per_school >= 1 && var.notices_per_school <= 20000
    error_message = "notices_per_school must be a whole number from 1 to 20000, the most that a school may have."
  }
}

variable "operators" {
  description = "IAM principals who may run the asunani command against this deployment, by impersonating the functions' service accounts. They can read every school's data."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for member in var.operators : can(regex("^(user|group|serviceAccount):", member))])
    error_message = "Each operator must begin with user:, group: or serviceAccount:."
  }
}

variable "project_id" {
  description = "A project with billing, used for nothing else."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{4,28}[a-z0-9]$", var.project_id))
    error_message = "project_id must be the project's id, not its name or number."
  }
}

variable "public_url" {
  description = "The start of class links, if you have mapped a domain to the student service. By default, its run.app address."
  type        = string
  default     = null

  validation {
    condition     = var.public_url == null || can(regex("^https://[a-z0-9.-]+$", var.public_url))
    error_message = "public_url must be https://HOST, in lower case and with no path."
  }
}

variable "quotas" {
  description = "What Google allows this project: Cloud Run's vCPU and memory in the region, and Gemini's tokens a minute. The plan warns where the size passes them. The defaults are usual for a new project, and setting these changes nothing at Google."
  type = object({
    cpus                   = optional(number, 20)
    gemini_tokens_a_minute = optional(number, 2000000)
    memory_gib             = optional(number, 40)
  })
  default  = {}
  nullable = false
}

variable "region" {
  description = "Where the services, the database, its backups and the secrets are."
  type        = string
  default     = "asia-northeast1"
  nullable    = false
}

variable "schools" {
  description = "How many schools there will be. Whatever is unset in student and database is then chosen to carry their morning, and a size that cannot stops the plan. Without it, the size is for one class at a time."
  type        = number
  default     = null

  validation {
    condition     = var.schools == null ? true : var.schools % 1 == 0 && var.schools >= 1 && var.schools <= 2000
    error_message = "schools must be a whole number from 1 to 2000. For more, make several deployments."
  }
}

variable "smtp_password" {
  description = "The mail server's password. It goes to Secret Manager, and into neither plan nor state."
  type        = string
  default     = null
  ephemeral   = true
  sensitive   = true

  validation {
    condition     = (var.smtp_password == null) == (try(var.mail.password_version, null) == null)
    error_message = "smtp_password and mail.password_version go together. Terraform does not keep the password, so give it to every plan and apply, as TF_VAR_smtp_password."
  }
}

variable "source_hosts" {
  description = "The hosts that subscriptions may be read from. A list replaces the default, which is Google's and Microsoft's publishing hosts."
  type        = list(string)
  default     = null

  validation {
    condition     = var.source_hosts == null ? true : length(var.source_hosts) > 0 && alltrue([for host in var.source_hosts : can(regex("^(\\*[a-z0-9-]*\\.[a-z0-9-]+|[a-z0-9-]+)(\\.[a-z0-9-]+)+(:\\d{1,5})?$", host))])
    error_message = "source_hosts must list at least one host, in lower case and with no https:// or path."
  }
}

variable "staff" {
  description = "The console's size."
  type = object({
    max_instances = optional(number, 1)
    pool_size     = optional(number, 4)
  })
  default  = {}
  nullable = false

  validation {
    condition     = contains(range(1, 101), var.staff.max_instances) && contains(range(1, 51), var.staff.pool_size)
    error_message = "max_instances must be a whole number from 1 to 100, and pool_size from 1 to 50."
  }
}

variable "staff_members" {
  description = "IAM principals whom IAP lets through to the console, beside first_admin. What each may do there is set in the console."
  type        = set(string)
  default     = []
  nullable    = false

  validation {
    condition     = alltrue([for member in var.staff_members : can(regex("^(user|group|domain):", member))])
    error_message = "Each staff member must begin with user:, group: or domain:. The console is never public."
  }
}

variable "student" {
  description = "The student service's size, where you would not have it chosen from schools. Without schools, it is one \"held\" instance with a concurrency of 40. In \"held\" mode each answer keeps a connection; in \"released\" it gives it back while the model streams. pool_size follows from the two, so leave it out."
  type = object({
    concurrency   = optional(number)
    max_instances = optional(number)
    min_instances = optional(number)
    mode          = optional(string)
    pool_size     = optional(number)
  })
  default  = {}
  nullable = false

  validation {
    condition     = alltrue([for n in [var.student.concurrency, var.student.max_instances, var.student.pool_size] : contains(range(1, 1001), coalesce(n, 1))])
    error_message = "concurrency, max_instances and pool_size must be whole numbers from 1 to 1000."
  }
  validation {
    condition     = contains(range(0, 1001), coalesce(var.student.min_instances, 0)) && coalesce(var.student.min_instances, 0) <= coalesce(var.student.max_instances, 1000)
    error_message = "min_instances must be a whole number from 0 to max_instances."
  }
  validation {
    condition     = var.student.mode == null ? true : contains(["held", "released"], var.student.mode)
    error_message = "mode must be \"held\" or \"released\"."
  }
}

variable "usd_rate" {
  description = "What one US dollar costs in the currency. Models are priced in dollars, so the limits rest on it: round it up."
  type        = number
  nullable    = false

  validation {
    condition     = var.usd_rate > 0 && can(regex("^\\d{1,6}(\\.\\d{1,6})?$", tostring(var.usd_rate)))
    error_message = "usd_rate must be above zero, with at most six digits on each side of the point."
  }
  validation {
    condition     = var.currency != "USD" || var.usd_rate == 1
    error_message = "With the currency USD, usd_rate must be 1."
  }
}
