# Plans only: an apply would run Maven and gcloud, which no mock replaces.

mock_provider "google" {
  override_during = plan

  mock_data "google_project" {
    defaults = { number = "123456789012" }
  }
  mock_resource "google_sql_database_instance" {
    defaults = { connection_name = "my-board:asia-northeast1:asunani" }
  }
  mock_resource "google_cloud_run_v2_service" {
    defaults = { latest_created_revision = "second", latest_ready_revision = "second" }
  }
  mock_resource "google_monitoring_notification_channel" {
    defaults = { name = "projects/my-board/notificationChannels/1" }
  }
  mock_resource "google_monitoring_uptime_check_config" {
    defaults = { uptime_check_id = "the-check" }
  }
  mock_resource "google_project_iam_custom_role" {
    defaults = { name = "projects/my-board/roles/asunaniAskGemini" }
  }
}

override_resource {
  target          = google_service_account.this["migrate"]
  override_during = plan
  values = {
    name   = "projects/my-board/serviceAccounts/asunani-migrate@my-board.iam.gserviceaccount.com"
    email  = "asunani-migrate@my-board.iam.gserviceaccount.com"
    member = "serviceAccount:migrate@example.com"
  }
}

override_resource {
  target          = google_service_account.this["scheduler"]
  override_during = plan
  values = {
    name   = "projects/my-board/serviceAccounts/asunani-scheduler@my-board.iam.gserviceaccount.com"
    email  = "asunani-scheduler@my-board.iam.gserviceaccount.com"
    member = "serviceAccount:scheduler@example.com"
  }
}

override_resource {
  target          = google_service_account.this["staff"]
  override_during = plan
  values = {
    name   = "projects/my-board/serviceAccounts/asunani-staff@my-board.iam.gserviceaccount.com"
    email  = "asunani-staff@my-board.iam.gserviceaccount.com"
    member = "serviceAccount:staff@example.com"
  }
}

override_resource {
  target          = google_service_account.this["student"]
  override_during = plan
  values = {
    name   = "projects/my-board/serviceAccounts/asunani-student@my-board.iam.gserviceaccount.com"
    email  = "asunani-student@my-board.iam.gserviceaccount.com"
    member = "serviceAccount:student@example.com"
  }
}

override_resource {
  target          = google_service_account.this["sweep"]
  override_during = plan
  values = {
    name   = "projects/my-board/serviceAccounts/asunani-sweep@my-board.iam.gserviceaccount.com"
    email  = "asunani-sweep@my-board.iam.gserviceaccount.com"
    member = "serviceAccount:sweep@example.com"
  }
}

override_resource {
  target          = google_service_account.this["render"]
  override_during = plan
  values = {
    name   = "projects/my-board/serviceAccounts/asunani-render@my-board.iam.gserviceaccount.com"
    email  = "asunani-render@my-board.iam.gserviceaccount.com"
    member = "serviceAccount:render@example.com"
  }
}

override_resource {
  target          = terraform_data.migration
  override_during = plan
  values          = { id = "the-migration" }
}

variables {
  project_id  = "my-board"
  first_admin = "it@board.example"
  currency    = "JPY"
  usd_rate    = 160
}

run "the_defaults_serve_a_class_on_the_smallest_dedicated_tier" {
  command = plan
  variables {
    gemini_agreement_covers_students = true
    staff_members                    = ["group:teachers@board.example"]
  }

  assert {
    condition = jsondecode(file("tests/environments.json")).gemini == {
      for program, container in {
        migrate = google_cloud_run_v2_job.migrate.template[0].template[0].containers[0]
        render  = google_cloud_run_v2_job.scheduled["render"].template[0].template[0].containers[0]
        staff   = google_cloud_run_v2_service.this["staff"].template[0].containers[0]
        student = google_cloud_run_v2_service.this["student"].template[0].containers[0]
        sweep   = google_cloud_run_v2_job.scheduled["sweep"].template[0].template[0].containers[0]
      } : program => { for e in container.env : e.name => length(e.value_source) == 0 ? e.value : "secret" }
    }
    error_message = "Bring tests/environments.json up to date: ${jsonencode(local.environments)}"
  }
  assert {
    condition = jsondecode(file("tests/instances.json"))["defaults"] == one([for service in [google_cloud_run_v2_service.this["student"]] : {
      instances   = service.scaling[0].max_instance_count
      concurrency = service.template[0].max_instance_request_concurrency
      memory      = service.template[0].containers[0].resources[0].limits.memory
      environment = { for e in service.template[0].containers[0].env : e.name => e.value if e.name != "ASUNANI_DB_URL" }
    }])
    error_message = "Bring tests/instances.json up to date: ${jsonencode([output.size, local.environments.student])}"
  }

  assert {
    condition = alltrue([for settings in google_sql_database_instance.this.settings :
      settings.tier == "db-custom-1-3840" && settings.edition == "ENTERPRISE" &&
      contains([for flag in settings.database_flags : "${flag.name}=${flag.value}"], "max_connections=100")
    ])
    error_message = "The server's limit must be the one that the budget was checked against."
  }
  assert {
    condition = {
      for name, service in google_cloud_run_v2_service.this :
      name => [service.scaling[0].max_instance_count, service.template[0].max_instance_request_concurrency, service.template[0].timeout]
    } == { student = [1, 100, "60s"], staff = [1, 8, "300s"] }
    error_message = "Cloud Run must be given the numbers that the functions are."
  }
  assert {
    condition = {
      for name, service in google_cloud_run_v2_service.this : name => [service.invoker_iam_disabled, service.iap_enabled]
    } == { student = [true, false], staff = [false, true] }
    error_message = "The student service must be public, and the console behind IAP."
  }
  assert {
    condition = (
      google_cloud_run_v2_service_iam_member.iap.name == "asunani-staff" &&
      google_cloud_run_v2_service_iam_member.iap.member == "serviceAccount:service-123456789012@gcp-sa-iap.iam.gserviceaccount.com" &&
      [for grant in google_iap_web_cloud_run_service_iam_member.staff : grant.member] == ["group:teachers@board.example", "user:it@board.example"]
    )
    error_message = "Only IAP may call the console, and only for staff."
  }
  assert {
    condition = {
      for grant in concat(values(google_project_iam_member.database), google_project_iam_member.ask_gemini, google_project_iam_member.render_with_gemini) :
      regex(":(.*)@", grant.member)[0] => basename(grant.role)...
      } == {
      migrate = ["cloudsql.client", "cloudsql.instanceUser"]
      render  = ["cloudsql.client", "cloudsql.instanceUser", "asunaniAskGemini"]
      staff   = ["cloudsql.client", "cloudsql.instanceUser"]
      student = ["cloudsql.client", "cloudsql.instanceUser", "asunaniAskGemini"]
      sweep   = ["cloudsql.client", "cloudsql.instanceUser"]
    }
    error_message = "Only the student function and the render job may call Gemini, and no account may do more in the project than log in."
  }
  assert {
    condition = alltrue([for name, template in {
      migrate = google_cloud_run_v2_job.migrate.template[0].template[0]
      render  = google_cloud_run_v2_job.scheduled["render"].template[0].template[0]
      staff   = google_cloud_run_v2_service.this["staff"].template[0]
      student = google_cloud_run_v2_service.this["student"].template[0]
      sweep   = google_cloud_run_v2_job.scheduled["sweep"].template[0].template[0]
    } : startswith(template.service_account, "asunani-${name}@")])
    error_message = "Each program must run as its own account."
  }
  assert {
    condition = (
      google_cloud_run_v2_job_iam_member.start_job["sweep"].name == "asunani-sweep" &&
      google_cloud_run_v2_job_iam_member.start_job["sweep"].member == google_service_account.this["scheduler"].member &&
      google_cloud_run_v2_job_iam_member.start_job["render"].name == "asunani-render" &&
      length(google_service_account_iam_member.operators) == 0 && length(google_secret_manager_secret.this) == 0
    )
    error_message = "The scheduler may start only the sweep and the render job, and by default nobody may act as a function."
  }
  assert {
    condition = [for name, user in google_sql_user.this : name if user.database_roles != null] == ["migrate"] && alltrue([
      for user in google_sql_user.this : user.type == "CLOUD_IAM_SERVICE_ACCOUNT"
    ])
    error_message = "Every login must be an IAM one, and only the migrator's may own the database."
  }
  assert {
    condition = google_sql_database_instance.this.deletion_protection && alltrue([for settings in google_sql_database_instance.this.settings :
      settings.deletion_protection_enabled && settings.backup_configuration[0].point_in_time_recovery_enabled &&
      settings.connector_enforcement == "REQUIRED" && length(settings.ip_configuration[0].authorized_networks) == 0
    ])
    error_message = "The database must be protected, recoverable, and reached only through a connector."
  }
  assert {
    condition = alltrue([for file in [
      "pom.xml", "function/student/src/main/jib/app/main.args", "liquibase/src/main/resources/changelog/changelog.yaml",
    ] : contains(local.source_files, file)]) && length(terraform_data.build) == 1
    error_message = "A change to the source must change the images' tag."
  }
  assert {
    condition     = alltrue([for service in google_cloud_run_v2_service.this : service.template[0].labels.migration == "the-migration"])
    error_message = "No revision may be made before its migration has succeeded."
  }
  assert {
    condition     = google_logging_project_exclusion.student_requests.filter == "resource.type=\"cloud_run_revision\" AND resource.labels.service_name=\"${google_cloud_run_v2_service.this["student"].name}\" AND log_id(\"run.googleapis.com/requests\")"
    error_message = "Every student request must stay out of the request log, and the function's own lines must stay in."
  }
  assert {
    condition = alltrue([for policy, status in { too_many_requests = "429", server_errors = "5.." } : can(regex(
      "user_asunani_failed_requests{[^}]*,status=~\"${status}\"}.* or .*request_count{[^}]*,response_code=~\"${status}\"}",
      google_monitoring_alert_policy.query[policy].conditions[0].condition_prometheus_query_language[0].query,
    ))]) && google_logging_metric.this["failed_requests"].label_extractors == tomap({ status = "EXTRACT(httpRequest.status)" })
    error_message = "429s and errors must alert from metrics, which keep nothing of a request but its status."
  }
  assert {
    condition     = google_cloud_run_v2_service.this["student"].template[0].containers[0].startup_probe[0].http_get[0].path == "/health"
    error_message = "A student instance must be able to start without its database."
  }
  assert {
    condition     = google_monitoring_notification_channel.email["it@board.example"].force_delete
    error_message = "The first admin must be alerted, and it must be possible to change who is."
  }
  assert {
    condition     = length(google_billing_budget.this) == 0 && !contains(keys(google_project_service.this), "billingbudgets")
    error_message = "By default, nothing may need a right on the billing account."
  }
  assert {
    condition     = fileexists("../function/staff/src/main/jib${trimprefix(google_cloud_run_v2_job.scheduled["sweep"].template[0].template[0].containers[0].args[0], "@")}")
    error_message = "The sweep's argument file must be in the staff image."
  }
  assert {
    condition = alltrue([for job in google_cloud_run_v2_job.scheduled["render"].template[0].template :
      fileexists("../function/student/src/main/jib${trimprefix(job.containers[0].args[0], "@")}") && job.timeout == "280s" && job.max_retries == 0
    ]) && google_cloud_scheduler_job.this["render"].schedule == "2-59/5 * * * *" && contains(keys(google_monitoring_alert_policy.query), "render_failed")
    error_message = "The render job must start from the student image, end before its next run, and alert when it fails."
  }
  assert {
    condition     = google_cloud_run_v2_job.scheduled["sweep"].template[0].template[0].containers[0].resources[0].limits.memory == google_cloud_run_v2_service.this["staff"].template[0].containers[0].resources[0].limits.memory
    error_message = "The sweep must have the memory to read again whatever the console could read."
  }
}

run "a_board_can_bring_its_own_provider_images_and_domain" {
  command = plan
  variables {
    student       = { mode = "released", concurrency = 500, max_instances = 4 }
    model         = { provider = "openai", name = "school-model", url = "https://models.example/v1", key_version = 1, max_output_tokens = 4096 }
    model_key     = "not-a-real-key"
    mail          = { from = "asunani@board.example", smtp_url = "smtp://asunani@smtp.board.example:587", password_version = 1 }
    smtp_password = "not-a-real-password"
    images        = { migrate = "own/migrate:1", staff = "own/staff:1", student = "own/student:1" }
    operators     = ["group:it@board.example"]
    public_url    = "https://ask.board.example"
    source_hosts  = ["calendar.google.com", "*.city.example"]
  }

  assert {
    condition = jsondecode(file("tests/environments.json")).openai == {
      for program, container in {
        migrate = google_cloud_run_v2_job.migrate.template[0].template[0].containers[0]
        render  = google_cloud_run_v2_job.scheduled["render"].template[0].template[0].containers[0]
        staff   = google_cloud_run_v2_service.this["staff"].template[0].containers[0]
        student = google_cloud_run_v2_service.this["student"].template[0].containers[0]
        sweep   = google_cloud_run_v2_job.scheduled["sweep"].template[0].template[0].containers[0]
      } : program => { for e in container.env : e.name => length(e.value_source) == 0 ? e.value : "secret" }
    }
    error_message = "Bring tests/environments.json up to date: ${jsonencode(local.environments)}"
  }

  assert {
    condition = { for name, grant in google_secret_manager_secret_iam_member.reader : grant.secret_id => regex(":(.*)@", grant.member)[0] } == {
      asunani-model-key     = "student"
      asunani-smtp-password = "sweep"
    }
    error_message = "Each secret must have its own reader."
  }
  assert {
    condition     = [for grant in google_secret_manager_secret_iam_member.render : grant.secret_id] == ["asunani-model-key"] && length(google_project_iam_member.render_with_gemini) == 0
    error_message = "The render job may read the model's key, and nothing else."
  }
  assert {
    condition     = alltrue([for version in google_secret_manager_secret_version.this : version.secret_data == null])
    error_message = "No secret may reach the state."
  }
  assert {
    condition     = alltrue([for version in google_secret_manager_secret_version.this : version.deletion_policy == "ABANDON"])
    error_message = "A new key must not destroy the one that the running revision starts from."
  }
  assert {
    condition     = [for grant in google_service_account_iam_member.operators : regex("asunani-(.*)@", grant.service_account_id)[0]] == ["staff", "student"]
    error_message = "Operators may act as the functions, and never as the migrator."
  }
  assert {
    condition     = length(google_project_iam_member.ask_gemini) == 0 && !contains(keys(google_project_service.this), "aiplatform")
    error_message = "Without Gemini, nothing may reach it."
  }
  assert {
    condition = length(terraform_data.build) == 0 && alltrue([for container in google_cloud_run_v2_service.this["student"].template[0].containers :
      container.image == "own/student:1" && container.resources[0].limits.memory == "1Gi"
    ])
    error_message = "The given images must be used, with memory for the concurrency."
  }
}

run "on_call_hears_of_outages_and_not_of_hiccups" {
  command = plan
  variables {
    model          = { provider = "none" }
    alert_channels = ["projects/my-board/notificationChannels/2"]
    billing_budget = { account = "01A2B3-C4D5E6-F7A8B9", monthly = 90000 }
    public_url     = "https://ask.board.example"
  }

  assert {
    condition = alltrue([for policy in concat(
      values(google_monitoring_alert_policy.log), values(google_monitoring_alert_policy.query),
      [google_monitoring_alert_policy.connections, google_monitoring_alert_policy.not_ready],
    ) : join(",", [for channel in policy.notification_channels : basename(channel)]) == "1,2"])
    error_message = "Every alert must reach the addresses and the team's channels."
  }
  assert {
    condition = alltrue([for probe in [google_monitoring_uptime_check_config.ready] :
      probe.http_check[0].path == "/ready" && probe.http_check[0].validate_ssl && probe.monitored_resource[0].labels.host == "ask.board.example" &&
      length(probe.selected_regions) * 300 / tonumber(trimsuffix(probe.period, "s")) < local.many_requests
    ])
    error_message = "The check must reach the database by the students' address, and raise no count alert by itself."
  }
  assert {
    condition = alltrue([for rule in google_monitoring_alert_policy.not_ready.conditions[0].condition_threshold :
      strcontains(rule.filter, "check_id=\"the-check\"") && rule.comparison == "COMPARISON_GT" && rule.threshold_value == 1 && rule.duration == "300s"
    ])
    error_message = "One place, or one bad minute, must page nobody."
  }
  assert {
    condition     = local.query_alerts.model_failed.query == "sum(increase(logging_googleapis_com:user_asunani_questions{${local.student_series},outcome=\"model_failed\"}[30m])) >= 5 > 0.05 * sum(increase(logging_googleapis_com:user_asunani_questions{${local.student_series}}[30m]))"
    error_message = local.query_alerts.model_failed.query
  }
  assert {
    condition     = local.query_alerts.turned_away.query == "sum(increase(logging_googleapis_com:user_asunani_turned_away{${local.student_series}}[5m])) >= 20"
    error_message = local.query_alerts.turned_away.query
  }
  assert {
    condition     = strcontains(local.query_alerts.database_disk.query, "database_id=\"my-board:asunani\"") && google_sql_database_instance.this.settings[0].disk_autoresize
    error_message = "The disk must grow by itself, and alert when it has not."
  }
  assert {
    condition = google_logging_metric.first_word.metric_descriptor[0].value_type == "DISTRIBUTION" && [
      for line in jsondecode(google_monitoring_dashboard.this.dashboard_json).gridLayout.widgets[0].xyChart.dataSets :
      line.legendTemplate if strcontains(line.timeSeriesQuery.timeSeriesFilter.filter, "user/asunani_first_word")
    ] == ["p50", "p95", "p99"]
    error_message = "The dashboard must open with the time to the first word."
  }
  assert {
    condition = alltrue([for budget in [google_billing_budget.this[0]] :
      one(budget.budget_filter[0].projects) == "projects/123456789012" && budget.amount[0].specified_amount[0].units == "90000" &&
      budget.amount[0].specified_amount[0].currency_code == "JPY" && basename(one(budget.all_updates_rule[0].monitoring_notification_channels)) == "1"
    ]) && contains(keys(google_project_service.this), "billingbudgets")
    error_message = "The budget must cover this project alone, name its currency, and go by mail only."
  }
}

run "with_no_model_there_is_no_render_job" {
  command = plan
  variables {
    model = { provider = "none" }
  }

  assert {
    condition = alltrue([for keyed in [
      keys(google_service_account.this), keys(google_sql_user.this), keys(google_cloud_run_v2_job.scheduled),
      keys(google_cloud_scheduler_job.this), keys(google_cloud_run_v2_job_iam_member.start_job),
    ] : !contains(keyed, "render")]) && length(google_project_iam_member.render_with_gemini) == 0 && !contains(keys(google_monitoring_alert_policy.query), "render_failed") && !contains(keys(local.environments.migrate), "ASUNANI_RENDER_DB_USER")
    error_message = "With no model, nothing of the render job may exist."
  }
}

# The benchmark runs these sizes, from tests/instances.json.
run "sixty_schools" {
  command = plan
  variables {
    gemini_agreement_covers_students = true
    schools                          = 60
    quotas                           = { gemini_tokens_a_minute = 10000000 }
  }

  assert {
    condition = jsondecode(file("tests/instances.json"))["60 schools"] == one([for service in [google_cloud_run_v2_service.this["student"]] : {
      instances   = service.scaling[0].max_instance_count
      concurrency = service.template[0].max_instance_request_concurrency
      memory      = service.template[0].containers[0].resources[0].limits.memory
      environment = { for e in service.template[0].containers[0].env : e.name => e.value if e.name != "ASUNANI_DB_URL" }
    }])
    error_message = "Bring tests/instances.json up to date: ${jsonencode([output.size, local.environments.student])}"
  }
}

run "a_thousand_schools" {
  command = plan
  variables {
    gemini_agreement_covers_students = true
    schools                          = 1000
    quotas                           = { gemini_tokens_a_minute = 100000000, cpus = 100, memory_gib = 250 }
  }

  assert {
    condition = jsondecode(file("tests/instances.json"))["1,000 schools"] == one([for service in [google_cloud_run_v2_service.this["student"]] : {
      instances   = service.scaling[0].max_instance_count
      concurrency = service.template[0].max_instance_request_concurrency
      memory      = service.template[0].containers[0].resources[0].limits.memory
      environment = { for e in service.template[0].containers[0].env : e.name => e.value if e.name != "ASUNANI_DB_URL" }
    }])
    error_message = "Bring tests/instances.json up to date: ${jsonencode([output.size, local.environments.student])}"
  }
}

run "forty_schools_of_2000_notices" {
  command = plan
  variables {
    gemini_agreement_covers_students = true
    schools                          = 40
    quotas                           = { gemini_tokens_a_minute = 10000000 }
  }

  assert {
    condition = jsondecode(file("tests/instances.json"))["40 schools of 2,000 notices"] == one([for service in [google_cloud_run_v2_service.this["student"]] : {
      instances   = service.scaling[0].max_instance_count
      concurrency = service.template[0].max_instance_request_concurrency
      memory      = service.template[0].containers[0].resources[0].limits.memory
      environment = { for e in service.template[0].containers[0].env : e.name => e.value if e.name != "ASUNANI_DB_URL" }
    }])
    error_message = "Bring tests/instances.json up to date: ${jsonencode([output.size, local.environments.student])}"
  }
}

run "three_schools_of_20000_notices" {
  command = plan
  variables {
    gemini_agreement_covers_students = true
    schools                          = 3
    notices_per_school               = 20000
  }

  assert {
    condition = jsondecode(file("tests/instances.json"))["3 schools of 20,000 notices"] == one([for service in [google_cloud_run_v2_service.this["student"]] : {
      instances   = service.scaling[0].max_instance_count
      concurrency = service.template[0].max_instance_request_concurrency
      memory      = service.template[0].containers[0].resources[0].limits.memory
      environment = { for e in service.template[0].containers[0].env : e.name => e.value if e.name != "ASUNANI_DB_URL" }
    }])
    error_message = "Bring tests/instances.json up to date: ${jsonencode([output.size, local.environments.student])}"
  }
}

run "a_thousand_schools_get_a_larger_database_and_instances_that_stay" {
  command = plan
  variables {
    model   = { provider = "none" }
    schools = 1000
  }

  assert {
    condition     = google_sql_database_instance.this.settings[0].tier == "db-custom-4-15360" && google_cloud_run_v2_service.this["student"].scaling[0].min_instance_count == 10
    error_message = "Chosen: ${jsonencode(output.size)}"
  }
  assert {
    condition     = output.size.morning_tokens_a_minute == null && strcontains(local.gemini_warning, "No pay-as-you-go tier would fit.")
    error_message = "${jsonencode(output.size)} ${local.gemini_warning}"
  }
  expect_failures = [check.cloud_run_quota]
}

run "a_morning_past_geminis_first_tier_warns_and_names_the_tier_that_fits" {
  command = plan
  variables {
    gemini_agreement_covers_students = true
    schools                          = 26
  }

  assert {
    condition     = strcontains(local.gemini_warning, "26 schools x 17 students x 4550 tokens = 2011100 tokens in a minute, and the quota is taken to be 2000000. Google's tier of 4000000 would fit, and takes USD 250 ")
    error_message = local.gemini_warning
  }
  expect_failures = [check.gemini_quota]
}

run "another_provider_gets_the_tokens_and_no_warning" {
  command = plan
  variables {
    model   = { provider = "openai", name = "a-model", url = "https://models.example/v1" }
    schools = 60
  }

  assert {
    condition     = output.size.morning_tokens_a_minute == 4641000
    error_message = "Chosen: ${jsonencode(output.size)}"
  }
}

run "instances_past_a_new_projects_cpus_warn" {
  command = plan
  variables {
    model    = { provider = "none" }
    database = { tier = "db-custom-4-15360" }
    student  = { mode = "released", max_instances = 20 }
  }

  assert {
    condition     = strcontains(local.cloud_run_warning, "1 staff instances x (1 vCPU, 1 GiB) + 20 student instances x (1 vCPU, 0.5 GiB) = 21 vCPU and 11 GiB, and the quota is taken to be 20 vCPU and 40 GiB.")
    error_message = local.cloud_run_warning
  }
  expect_failures = [check.cloud_run_quota]
}

run "memory_alone_past_its_quota_warns" {
  command = plan
  variables {
    model  = { provider = "none" }
    quotas = { memory_gib = 1 }
  }
  expect_failures = [check.cloud_run_quota]
}

run "a_size_may_use_all_of_its_quotas" {
  command = plan
  variables {
    gemini_agreement_covers_students = true
    schools                          = 1
    quotas                           = { cpus = 2, memory_gib = 1.5, gemini_tokens_a_minute = 77350 }
  }

  assert {
    condition     = local.most_cpus == 2 && local.most_gib == 1.5 && output.size.morning_tokens_a_minute == 77350
    error_message = "${local.cloud_run_warning} ${local.gemini_warning}"
  }
}

run "a_size_too_small_for_the_schools_stops_the_plan" {
  command = plan
  variables {
    model   = { provider = "none" }
    schools = 60
    student = { mode = "held", max_instances = 1 }
  }
  expect_failures = [terraform_data.connection_budget]
}

run "no_model_needs_no_agreement" {
  command = plan
  variables {
    model = { provider = "none" }
  }

  assert {
    condition     = local.environments.student.ASUNANI_MODEL_PROVIDER == "none" && length(google_project_iam_member.ask_gemini) == 0
    error_message = "With no model, nothing may reach one."
  }
}

run "a_revision_that_did_not_start_is_reported" {
  command = plan
  variables {
    model = { provider = "none" }
  }
  override_resource {
    target          = google_cloud_run_v2_service.this["student"]
    override_during = plan
    values          = { latest_created_revision = "second", latest_ready_revision = "first" }
  }
  expect_failures = [check.rollout]
}

run "mail_through_a_blocked_port_stops_the_plan" {
  command = plan
  variables {
    model = { provider = "none" }
    mail  = { from = "asunani@board.example", smtp_url = "smtp://smtp.board.example:25" }
  }
  expect_failures = [var.mail]
}

run "one_more_instance_than_fits_stops_the_plan" {
  command = plan
  variables {
    model   = { provider = "none" }
    student = { max_instances = 2 }
  }
  expect_failures = [terraform_data.connection_budget]
}

run "a_held_pool_below_the_concurrency_stops_the_plan" {
  command = plan
  variables {
    model   = { provider = "none" }
    student = { pool_size = 39 }
  }
  expect_failures = [terraform_data.connection_budget]
}

run "an_unknown_tier_stops_the_plan" {
  command = plan
  variables {
    model    = { provider = "none" }
    database = { tier = "db-perf-optimized-N-2" }
  }
  expect_failures = [terraform_data.connection_budget]
}

run "gemini_without_the_confirmation_stops_the_plan" {
  command         = plan
  expect_failures = [google_project_iam_custom_role.ask_gemini]
}

run "a_malformed_billing_budget_stops_the_plan" {
  command = plan
  variables {
    model          = { provider = "none" }
    billing_budget = { account = "my-account", monthly = 90000 }
  }
  expect_failures = [var.billing_budget]
}

run "alerts_for_nobody_stop_the_plan" {
  command = plan
  variables {
    model        = { provider = "none" }
    alert_emails = []
  }
  expect_failures = [var.alert_emails]
}

run "unsafe_inputs_stop_the_plan" {
  command = plan
  variables {
    alert_channels     = ["pager"]
    connection_margins = { surge = 1 }
    mail               = { from = "asunani@board.example", smtp_url = "smtp://asunani:password@smtp.board.example" }
    model_key          = "a-key-with-no-version"
    notices_per_school = 20001
    schools            = 0.5
    operators          = ["allAuthenticatedUsers"]
    staff_members      = ["allUsers"]
    student            = { concurrency = 1001 }
    usd_rate           = 0
  }
  expect_failures = [
    var.alert_channels,
    var.connection_margins,
    var.mail,
    var.model_key,
    var.notices_per_school,
    var.operators,
    var.schools,
    var.staff_members,
    var.student,
    var.usd_rate,
  ]
}
