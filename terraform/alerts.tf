locals {
  question_log = "resource.type=\"cloud_run_revision\" AND jsonPayload.event=\"question\""

  channels = concat([for channel in google_monitoring_notification_channel.email : channel.name], sort(var.alert_channels))

  # One such line is already too many.
  log_alerts = {
    model_breaker_opened = {
      filter = "jsonPayload.event=\"model_breaker_opened\""
      advice = "The model failed five times in a row or was throttled for a minute, so an instance refuses questions, at no charge, until a trial question succeeds. If the log's cause is throttle, check the provider's quota and credit. Otherwise run `asunani doctor`."
    }
    expired_hold = {
      filter = "jsonPayload.event=\"estimated_charge\""
      advice = "A call was never settled, so its school was charged the worst case. Look for an instance that crashed or ran out of memory."
    }
    unpriced_usage = {
      filter = "jsonPayload.event=\"unpriced_usage\""
      advice = "The provider reported a kind of usage that has no price. Each such call is charged its hold, and may have cost more. The log names the kind: turn it off at the provider, or pause questions."
    }
    help_untold = {
      filter = "jsonPayload.event=\"help_not_recorded\" OR jsonPayload.event=\"help_call_untold\""
      advice = "A student may have called for help without the school's staff being told. The log names the school where it is known: tell its safeguarding staff yourself."
    }
    mail_abandoned = {
      filter = "jsonPayload.event=\"mail_abandoned\""
      advice = "A spending alert could not be mailed to some of Finance for a week. The console shows admins which address is refused."
    }
    index_evicted = {
      filter = "jsonPayload.event=\"index_evicted\""
      advice = "An instance has too little memory for every school's notices, so it indexes some again and their students wait. Raise schools, notices_per_school or languages_per_school, and apply."
    }
    feeds_left_over = {
      filter = "jsonPayload.event=\"feeds_left_over\""
      advice = "A sweep ran out of time and left subscriptions unread, so notices lag behind their calendars. Look for a slow publisher or a slow database."
    }
    # Without what has an alert of its own. A start during maintenance is for not_ready to judge.
    service_error = {
      filter = "resource.type=\"cloud_run_revision\" AND severity>=ERROR AND NOT (${local.student_requests}) AND NOT jsonPayload.event=\"database_unreachable\" AND NOT jsonPayload.event=\"model_breaker_opened\""
      advice = "A request failed unexpectedly, or an instance was stopped, as when it runs out of memory. The log says why."
    }
    start_refused = {
      filter = "jsonPayload.event=\"start_refused\" OR jsonPayload.event=\"start_failed\""
      advice = "An instance or a job did not start, and the log says why. If the connection budget turned it away, Cloud Run started more instances than the size allows: raise schools, or student.max_instances."
    }
  }

  # A few of these are ordinary life. Cloud Run's request_count is documented to leave out requests
  # that reached no instance. Our own count has them, since a log-based metric sees excluded lines too.
  counted = merge(
    { for key, metric in google_logging_metric.this : key => "logging_googleapis_com:user_${metric.name}" },
    { requests = "run_googleapis_com:request_count" },
  )
  # The uptime check's own requests are counted too, and must not reach this alone.
  many_requests = 20
  count_alerts = {
    turned_away = {
      any_of = { turned_away = "" }, at_least = local.many_requests, minutes = 5
      advice = "Instances had no room, and told students that they were busy. If the model is slow, that passes with it. Otherwise raise schools or notices_per_school, or what you set in student, and apply."
    }
    too_many_requests = {
      any_of = { failed_requests = "status=~\"429\"", requests = "response_code=~\"429\"" }, at_least = local.many_requests, minutes = 5
      advice = "Students got HTTP 429. With no turned_away alert, either Cloud Run found every instance full, and schools or student.max_instances should be raised, or a script is flooding a class link or its calendar."
    }
    server_errors = {
      any_of = { failed_requests = "status=~\"5..\"", requests = "response_code=~\"5..\"" }, at_least = local.many_requests, minutes = 5
      advice = "Students got a 5xx status: the database is down, or an instance crashed, timed out or did not start. The service's own log says why."
    }
    quota_unavailable = {
      any_of = { questions = "outcome=\"quota_unavailable\"" }, at_least = 5, minutes = 30
      advice = "Questions are refused because their limits cannot be checked: the database is down or slow, or the model has no price. Run `asunani doctor`."
    }
    model_failed = {
      any_of = { questions = "outcome=\"model_failed\"" }, at_least = 5, minutes = 30, share = 0.05
      advice = "The model did not answer. The log says why; a retired model or a revoked key fails every question. Run `asunani doctor`."
    }
    estimated_charge = {
      any_of = { questions = "charge=\"estimated\"" }, at_least = 5, minutes = 30, share = 0.05
      advice = "The true cost of calls is unknown, so their schools are charged the worst case. Look for cut streams, or a provider that reports no usage."
    }
  }
  student_series = "monitored_resource=\"cloud_run_revision\",service_name=\"asunani-student\""

  # One failed run is mended by the next. No success also covers a job that nothing starts.
  job_advice = merge(
    { sweep = "Until the sweep runs, calls for help are not mailed and expired questions are not deleted." },
    local.uses_model ? { render = "Until the render job runs, new notices have no translations or search words; students have the originals." } : {},
  )

  database_id     = "${var.project_id}:${google_sql_database_instance.this.name}"
  database_series = "monitored_resource=\"cloudsql_database\",database_id=\"${local.database_id}\""

  query_alerts = merge(
    { for name, alert in local.count_alerts : name => {
      query = join(" or ", [for metric, labels in alert.any_of : format(
        "sum(increase(%s{%s}[%dm])) >= %d%s",
        local.counted[metric], join(",", compact([local.student_series, labels])), alert.minutes, alert.at_least,
        # A large board meets five of anything in half an hour.
        try(" > ${alert.share} * sum(increase(${local.counted[metric]}{${local.student_series}}[${alert.minutes}m]))", ""),
      )])
      lasting = "0s"
      advice  = alert.advice
    } },
    { for job, advice in local.job_advice : "${job}_failed" => {
      query   = "(sum(increase(run_googleapis_com:job_completed_execution_count{monitored_resource=\"cloud_run_job\",job_name=\"asunani-${job}\",result=\"succeeded\"}[10m])) or vector(0)) == 0"
      lasting = "600s"
      advice  = "No run of asunani-${job} has succeeded for twenty minutes. Its log, or Cloud Scheduler's, says why. ${advice}"
    } },
    # Not a percentage: a large disk is over 90% full each time before Cloud SQL grows it.
    { database_disk = {
      query   = "min(cloudsql_googleapis_com:database_disk_quota{${local.database_series}}) - max(cloudsql_googleapis_com:database_disk_bytes_used{${local.database_series}}) < 3e9"
      lasting = "600s"
      advice  = "The database has under 3 GB free, and Cloud SQL should have grown its disk by now. A full disk stops every question. Enlarge it, then look for what is filling it."
    } },
  )

  connections_metric = "resource.type=\"cloudsql_database\" AND metric.type=\"cloudsql.googleapis.com/database/postgresql/num_backends\" AND resource.labels.database_id=\"${local.database_id}\""
  connections_alarm  = module.sizing.budget.max_connections - var.connection_margins.reserve
}

resource "google_monitoring_notification_channel" "email" {
  for_each = var.alert_emails == null ? toset([var.first_admin]) : var.alert_emails

  project      = var.project_id
  display_name = "Asunani: ${each.key}"
  type         = "email"
  labels       = { email_address = each.key }
  # Terraform deletes a channel before it updates the policies, and a channel in use is refused.
  force_delete = true

  depends_on = [google_project_service.this]
}

resource "google_monitoring_alert_policy" "log" {
  for_each = local.log_alerts

  project               = var.project_id
  display_name          = "Asunani: ${each.key}"
  combiner              = "OR"
  notification_channels = local.channels

  conditions {
    display_name = each.key
    condition_matched_log {
      filter = each.value.filter
    }
  }

  alert_strategy {
    auto_close = "3600s"
    notification_rate_limit {
      period = "3600s"
    }
  }

  documentation {
    content = each.value.advice
  }

  depends_on = [google_project_service.this]
}

resource "google_monitoring_alert_policy" "query" {
  for_each = local.query_alerts

  project               = var.project_id
  display_name          = "Asunani: ${each.key}"
  combiner              = "OR"
  notification_channels = local.channels

  conditions {
    display_name = each.key
    condition_prometheus_query_language {
      query               = each.value.query
      duration            = each.value.lasting
      evaluation_interval = "60s"
      # On a first apply the metric is moments old, and not yet known to Monitoring.
      disable_metric_validation = true
    }
  }

  documentation {
    content = each.value.advice
  }

  # A job's silence means nothing until it is scheduled.
  depends_on = [google_cloud_scheduler_job.this]
}

moved {
  from = google_monitoring_alert_policy.status
  to   = google_monitoring_alert_policy.query
}

resource "google_monitoring_alert_policy" "connections" {
  project               = var.project_id
  display_name          = "Asunani: database connections"
  combiner              = "OR"
  notification_channels = local.channels

  conditions {
    display_name = "Connections are using the reserve"
    condition_threshold {
      filter          = local.connections_metric
      comparison      = "COMPARISON_GT"
      threshold_value = local.connections_alarm
      duration        = "300s"

      aggregations {
        alignment_period     = "60s"
        per_series_aligner   = "ALIGN_MAX"
        cross_series_reducer = "REDUCE_SUM"
      }
    }
  }

  documentation {
    content = "The functions cannot pass their share, so something else holds connections: look in pg_stat_activity. The budget is ${module.sizing.budget.arithmetic}."
  }
}
