# Who may reach what. Access to a secret stands beside it, in secrets.tf.

locals {
  database_users = setunion(["migrate", "staff", "student", "sweep"], local.model_callers)
}

resource "google_service_account" "this" {
  for_each = setunion(local.database_users, ["scheduler"])

  project      = var.project_id
  account_id   = "asunani-${each.key}"
  display_name = "Asunani ${each.key}"

  depends_on = [google_project_service.this]
}

# These only open a connection. What it may do is the database's business: see the migrator.
resource "google_project_iam_member" "database" {
  for_each = {
    for pair in setproduct(local.database_users, ["client", "instanceUser"]) :
    join(" ", pair) => { account = pair[0], role = pair[1] }
  }

  project = var.project_id
  role    = "roles/cloudsql.${each.value.role}"
  member  = google_service_account.this[each.value.account].member
}

# roles/aiplatform.user could also start training jobs, whose cost no school's limit would see.
resource "google_project_iam_custom_role" "ask_gemini" {
  count = local.uses_gemini ? 1 : 0

  project     = var.project_id
  role_id     = "asunaniAskGemini"
  title       = "Asunani: ask Gemini"
  permissions = ["aiplatform.endpoints.predict"]

  depends_on = [google_project_service.this]

  lifecycle {
    precondition {
      condition     = var.gemini_agreement_covers_students
      error_message = "Google Cloud's standard terms forbid its generative AI in services likely to be used by people under 18, and allow Google to suspend you for it. If your own agreement with Google covers your students' ages, set gemini_agreement_covers_students = true. Otherwise set model.provider to \"openai\" or \"none\"."
    }
  }
}

resource "google_project_iam_member" "ask_gemini" {
  count = local.uses_gemini ? 1 : 0

  project = var.project_id
  role    = google_project_iam_custom_role.ask_gemini[0].name
  member  = google_service_account.this["student"].member

  # On a change of provider, removed only after the revision that calls Gemini has been replaced.
  lifecycle {
    create_before_destroy = true
  }
}

resource "google_project_iam_member" "render_with_gemini" {
  count = local.uses_gemini ? 1 : 0

  project = var.project_id
  role    = google_project_iam_custom_role.ask_gemini[0].name
  member  = google_service_account.this["render"].member
}

resource "google_workload_identity_service_agent" "iap" {
  parent = "projects/${data.google_project.this.number}/locations/global/serviceProducers/iap.googleapis.com"

  depends_on = [google_project_service.this]
}

# IAP is the only caller of the console.
resource "google_cloud_run_v2_service_iam_member" "iap" {
  project  = var.project_id
  location = var.region
  name     = google_cloud_run_v2_service.this["staff"].name
  role     = "roles/run.invoker"
  member   = "serviceAccount:service-${data.google_project.this.number}@gcp-sa-iap.iam.gserviceaccount.com"
}

resource "google_iap_web_cloud_run_service_iam_member" "staff" {
  for_each = setunion(var.staff_members, ["user:${var.first_admin}"])

  project                = var.project_id
  location               = var.region
  cloud_run_service_name = google_cloud_run_v2_service.this["staff"].name
  role                   = "roles/iap.httpsResourceAccessor"
  member                 = each.key
}

resource "google_cloud_run_v2_job_iam_member" "start_job" {
  for_each = local.scheduled_jobs

  project  = var.project_id
  location = var.region
  name     = google_cloud_run_v2_job.scheduled[each.key].name
  role     = "roles/run.invoker"
  member   = google_service_account.this["scheduler"].member
}

moved {
  from = google_cloud_run_v2_job_iam_member.scheduler
  to   = google_cloud_run_v2_job_iam_member.start_job["sweep"]
}

moved {
  from = google_cloud_run_v2_job_iam_member.render_scheduler[0]
  to   = google_cloud_run_v2_job_iam_member.start_job["render"]
}

resource "google_service_account_iam_member" "operators" {
  for_each = {
    for pair in setproduct(var.operators, ["staff", "student"]) :
    join(" ", pair) => { member = pair[0], account = pair[1] }
  }

  service_account_id = google_service_account.this[each.value.account].name
  role               = "roles/iam.serviceAccountTokenCreator"
  member             = each.value.member
}
