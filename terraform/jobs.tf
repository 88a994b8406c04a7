resource "google_cloud_run_v2_job" "migrate" {
  project             = var.project_id
  location            = var.region
  name                = "asunani-migrate"
  deletion_protection = false

  template {
    template {
      service_account = google_service_account.this["migrate"].email
      timeout         = "1800s"
      max_retries     = 1

      containers {
        image = local.images.migrate

        dynamic "env" {
          for_each = local.environments.migrate
          content {
            name  = env.key
            value = env.value
          }
        }
      }
    }
  }

  depends_on = [terraform_data.build]
}

# Everything that runs the new code waits for this. If it fails, the apply stops with the old code
# still serving, and the next apply runs it again. The provider cannot run a job, so gcloud does.
resource "terraform_data" "migration" {
  # The address stands for the instance: one that is made again keeps its name, and is empty.
  triggers_replace = [local.images.migrate, local.environments.migrate, google_sql_database_instance.this.public_ip_address]

  provisioner "local-exec" {
    command = "gcloud run jobs execute ${google_cloud_run_v2_job.migrate.name} --project=${var.project_id} --region=${var.region} --wait --quiet"
  }
}

resource "google_cloud_run_v2_job" "sweep" {
  project             = var.project_id
  location            = var.region
  name                = "asunani-sweep"
  deletion_protection = false

  template {
    template {
      service_account = google_service_account.this["sweep"].email
      # Ends before the next begins, so that the budget need count only one. The sweep begins no
      # subscription after 150 s, and waits for none after 200 s.
      timeout     = "280s"
      max_retries = 0

      containers {
        image = local.images.staff
        args  = ["@/app/sweep.args"]

        # It reads the same files as the console does.
        resources {
          limits = { cpu = "1", memory = "1Gi" }
        }

        dynamic "env" {
          for_each = local.environments.sweep
          content {
            name  = env.key
            value = env.value
          }
        }

        dynamic "env" {
          for_each = local.secret_environments.sweep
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
  }

  depends_on = [google_secret_manager_secret_iam_member.reader, terraform_data.migration]
}

# Often, because the sweep is what mails a call for help.
resource "google_cloud_scheduler_job" "sweep" {
  project  = var.project_id
  region   = var.region
  name     = "asunani-sweep"
  schedule = "*/5 * * * *"

  http_target {
    http_method = "POST"
    uri         = "https://run.googleapis.com/v2/projects/${var.project_id}/locations/${var.region}/jobs/${google_cloud_run_v2_job.sweep.name}:run"

    oauth_token {
      service_account_email = google_service_account.this["scheduler"].email
    }
  }

  depends_on = [google_cloud_run_v2_job_iam_member.scheduler]
}

resource "google_cloud_run_v2_job" "render" {
  count = local.uses_model ? 1 : 0

  project             = var.project_id
  location            = var.region
  name                = "asunani-render"
  deletion_protection = false

  template {
    template {
      service_account = google_service_account.this["render"].email
      # Ends before the next begins, so that the budget need count only one. It begins no call after
      # 150 s, and a call has 90 s.
      timeout     = "280s"
      max_retries = 0

      containers {
        image = local.images.student
        args  = ["@/app/render.args"]

        resources {
          limits = { cpu = "1", memory = "1Gi" }
        }

        dynamic "env" {
          for_each = local.environments.render
          content {
            name  = env.key
            value = env.value
          }
        }

        dynamic "env" {
          for_each = local.secret_environments.render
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
  }

  depends_on = [google_project_iam_member.render_with_gemini, google_secret_manager_secret_iam_member.render, terraform_data.migration]
}

# Often, so that a notice written in the afternoon is translated before families read it.
resource "google_cloud_scheduler_job" "render" {
  count = local.uses_model ? 1 : 0

  project  = var.project_id
  region   = var.region
  name     = "asunani-render"
  schedule = "2-59/5 * * * *"

  http_target {
    http_method = "POST"
    uri         = "https://run.googleapis.com/v2/projects/${var.project_id}/locations/${var.region}/jobs/${google_cloud_run_v2_job.render[0].name}:run"

    oauth_token {
      service_account_email = google_service_account.this["scheduler"].email
    }
  }

  depends_on = [google_cloud_run_v2_job_iam_member.render_scheduler]
}
