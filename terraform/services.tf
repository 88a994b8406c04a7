locals {
  # The same words select it in a filter of logs and of metrics.
  student_service  = "resource.type=\"cloud_run_revision\" AND resource.labels.service_name=\"asunani-student\""
  student_requests = "${local.student_service} AND log_id(\"run.googleapis.com/requests\")"

  services = {
    student = {
      # More than the answers, so that the page and help have slots that no question can take.
      concurrency     = module.sizing.student.request_slots
      limits          = { cpu = module.sizing.student.cpu, memory = module.sizing.student.memory }
      max_instances   = module.sizing.student.max_instances
      min_instances   = module.sizing.student.min_instances
      public          = true
      timeout_seconds = local.student_timeout_seconds
    }
    staff = {
      # A page's styles and scripts need no connection.
      concurrency     = var.staff.pool_size * 2
      limits          = { cpu = "1", memory = "1Gi" }
      max_instances   = var.staff.max_instances
      min_instances   = 0
      public          = false
      timeout_seconds = 300
    }
  }
}

resource "google_cloud_run_v2_service" "this" {
  for_each = local.services

  project  = var.project_id
  location = var.region
  name     = "asunani-${each.key}"
  # Nothing is lost with a service: the data and the protection are the database's.
  deletion_protection = false

  # Unlike a grant to allUsers, this works under a domain-restricted sharing policy.
  invoker_iam_disabled = each.value.public
  iap_enabled          = !each.value.public

  # On the service, because a revision's own maximum multiplies during a rollout.
  scaling {
    max_instance_count = each.value.max_instances
    min_instance_count = each.value.min_instances
  }

  template {
    service_account                  = google_service_account.this[each.key].email
    max_instance_request_concurrency = each.value.concurrency
    timeout                          = "${each.value.timeout_seconds}s"

    # A revision waits for its migration, and migrating again makes a new one.
    labels = { migration = terraform_data.migration.id }

    # Otherwise a revision's default maximum could stop it short of the service's.
    scaling {
      max_instance_count = each.value.max_instances
    }

    containers {
      image = local.images[each.key]

      resources {
        limits = each.value.limits
        # With a resources block, idle CPU is billed unless this is said.
        cpu_idle          = true
        startup_cpu_boost = true
      }

      # Not /ready: a student instance must start during an outage, to give helplines.
      startup_probe {
        period_seconds    = 1
        timeout_seconds   = 1
        failure_threshold = 90

        http_get {
          path = "/health"
        }
      }

      dynamic "env" {
        for_each = local.environments[each.key]
        content {
          name  = env.key
          value = env.value
        }
      }

      dynamic "env" {
        for_each = local.secret_environments[each.key]
        content {
          name = env.key
          value_source {
            secret_key_ref {
              secret  = env.value.secret
              version = env.value.version
            }
          }
        }
      }
    }
  }

  depends_on = [
    google_logging_project_exclusion.student_requests,
    google_project_iam_member.ask_gemini,
    google_secret_manager_secret_iam_member.reader,
    google_workload_identity_service_agent.iap,
  ]
}

# The probe passes without a database, so this is what fails an apply whose new revision has none.
# Nothing waits for it and no plan runs it, so it cannot hold back a change that mends an outage.
resource "terraform_data" "student_ready" {
  provisioner "local-exec" {
    working_dir = path.module
    command     = "sh await-ready.sh ${google_cloud_run_v2_service.this["student"].uri} ${basename(google_cloud_run_v2_service.this["student"].latest_created_revision)} 180"
  }

  # Not the revision's name, which a plan does not know will change.
  lifecycle {
    replace_triggered_by = [google_cloud_run_v2_service.this["student"]]
  }
}

# Cloud Run keeps the settings of a revision that failed to start, so the next plan finds no change.
check "rollout" {
  assert {
    condition = alltrue([
      for service in google_cloud_run_v2_service.this : service.latest_ready_revision == service.latest_created_revision
    ])
    error_message = "A service's newest revision did not start, and an older one is serving. Mend what its log names, then apply with -replace=module.asunani.terraform_data.migration."
  }
}

# Cloud Run logs each request's IP address, beside the trace that our own line for a call for help
# has too. Together they would lead to the household.
resource "google_logging_project_exclusion" "student_requests" {
  project = var.project_id
  name    = "asunani-student-requests"
  filter  = local.student_requests

  depends_on = [google_project_service.this]

  lifecycle {
    create_before_destroy = true
  }
}

moved {
  from = google_logging_project_exclusion.searches
  to   = google_logging_project_exclusion.student_requests
}
