# Warnings, not errors: a plan cannot see the project's quotas, and knows only what var.quotas says.

locals {
  morning_tokens = local.uses_model && var.schools != null ? module.sizing.morning.tokens : null

  # Of pay-as-you-go, by the last 30 days' spend.
  gemini_tiers = [
    { tokens = 2000000, usd = 10 },
    { tokens = 4000000, usd = 250 },
    { tokens = 10000000, usd = 2000 },
  ]
  gemini_remedy = try(
    [for tier in local.gemini_tiers : "Google's tier of ${tier.tokens} would fit, and takes USD ${tier.usd} of spend in 30 days. Reach it or buy Provisioned Throughput" if tier.tokens >= module.sizing.morning.tokens][0],
    "No pay-as-you-go tier would fit. Ask Google for more or buy Provisioned Throughput",
  )
  gemini_warning = "Gemini may throttle the morning, and students would wait: ${module.sizing.morning.arithmetic}, and the quota is taken to be ${var.quotas.gemini_tokens_a_minute}. ${local.gemini_remedy}, then set quotas.gemini_tokens_a_minute to what you have."

  service_sizes = [
    for name, service in local.services : {
      name      = name
      instances = service.max_instances
      cpus      = tonumber(service.limits.cpu)
      gib       = tonumber(regex("^[0-9]+", service.limits.memory)) / (endswith(service.limits.memory, "Mi") ? 1024 : 1)
    }
  ]
  most_cpus = sum([for size in local.service_sizes : size.instances * size.cpus])
  most_gib  = sum([for size in local.service_sizes : size.instances * size.gib])
  cloud_run_warning = format(
    "Cloud Run may refuse this size: %s = %g vCPU and %g GiB, and the quota is taken to be %g vCPU and %g GiB. Ask Google to raise Cloud Run's CPU and memory quotas in %s, then set quotas.cpus and quotas.memory_gib to what you have.",
    join(" + ", [for size in local.service_sizes : "${size.instances} ${size.name} instances x (${size.cpus} vCPU, ${size.gib} GiB)"]),
    local.most_cpus, local.most_gib, var.quotas.cpus, var.quotas.memory_gib, var.region,
  )
}

check "gemini_quota" {
  assert {
    condition     = !local.uses_gemini || module.sizing.morning.tokens <= var.quotas.gemini_tokens_a_minute
    error_message = local.gemini_warning
  }
}

check "cloud_run_quota" {
  assert {
    condition     = local.most_cpus <= var.quotas.cpus && local.most_gib <= var.quotas.memory_gib
    error_message = local.cloud_run_warning
  }
}
