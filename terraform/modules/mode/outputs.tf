output "size" {
  description = "The service's settings, the answers that an instance has room for, and the instances that the morning keeps busy."
  value = {
    answers        = local.answers
    busy_instances = local.busy_instances
    concurrency    = local.concurrency
    max_instances  = local.instances
    mode           = var.held ? "held" : "released"
    pool_size      = local.pool
    request_slots  = local.slots

    # Questions never fill an instance's slots, so Cloud Run adds another only on its slower
    # measure of use. That would be after the morning's ten seconds.
    min_instances = coalesce(var.student.min_instances, local.busy_instances > 1 ? local.busy_instances : 0)
  }
}
