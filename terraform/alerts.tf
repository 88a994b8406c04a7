locals {
  question_log = "resource.type=\"cloud_run_revision\" AND jsonPayload.event=\"question\""

  log_alerts = {
    quota_unavailable = {
      filter = "${local.question_log} AND jsonPayload.outcome=\"quota_unavailable\""
      advice = "Questions are refused because their limits cannot be checked: the database is down or slow, or the model has no price. Run `asunani doctor`."
    }
    model_failed = {
      filter = "${local.question_log} AND jsonPayload.outcome=\"model_failed\""
      advice = "The model did not answer. The log says why; a retired model or a revoked key fails every question. Run `asunani doctor`."
    }
    estimated_charge = {
      filter = "(${local.question_log} AND jsonPayload.charge=\"estimated\") OR jsonPayload.event=\"estimated_charge\""
      advice = "A call's true cost is unknown, so its school was charged the worst case. Look for cut streams, or instances that ran out of memory."
    }
    help_untold = {
      filter = "jsonPayload.event=\"help_not_recorded\" OR jsonPayload.event=\"help_call_untold\" OR jsonPayload.event=\"mail_abandoned\""
      advice = "A student may have called for help without the school's staff being told. The log names the school where it is known: tell its safeguarding staff yourself."
    }
    service_error = {
      filter = "resource.type=\"cloud_run_revision\" AND severity>=ERROR"
      advice = "A request failed unexpectedly, or an instance was stopped, as when it runs out of memory. The log says why."
    }
    start_refused = {
      filter = "jsonPayload.event=\"start_refused\" OR jsonPayload.event=\"start_failed\""
      advice = "An instance or a job did not start, and the log says why. If the connection budget turned it away, demand has passed student.max_instances."
    }
    sweep_failed = {
      filter = "severity>=ERROR AND (resource.labels.job_name=\"asunani-sweep\" OR resource.labels.job_id=\"asunani-sweep\")"
      advice = "The sweep failed or was not started. Until it runs, calls for help are not mailed and expired questions are not deleted."
    }
  }

  connections_metric = "resource.type=\"cloudsql_database\" AND metric.type=\"cloudsql.googleapis.com/database/postgresql/num_backends\" AND resource.labels.database_id=\"${var.project_id}:${google_sql_database_instance.this.name}\""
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

# On log lines and not on a metric of them: a policy cannot name a metric made moments before.
resource "google_monitoring_alert_policy" "log" {
  for_each = local.log_alerts

  project               = var.project_id
  display_name          = "Asunani: ${each.key}"
  combiner              = "OR"
  notification_channels = [for channel in google_monitoring_notification_channel.email : channel.name]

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

resource "google_monitoring_alert_policy" "connections" {
  project               = var.project_id
  display_name          = "Asunani: database connections"
  combiner              = "OR"
  notification_channels = [for channel in google_monitoring_notification_channel.email : channel.name]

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
