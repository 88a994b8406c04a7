locals {
  builds_images = var.images == null
  checkout      = abspath("${path.module}/..")
  registry      = "${var.region}-docker.pkg.dev/${var.project_id}/asunani"

  # The tag is a digest of the source, so an unchanged checkout builds and deploys nothing.
  source_files = flatten([
    for pattern in ["pom.xml", "function/pom.xml", "function/*/pom.xml", "function/*/src/main/**", "liquibase/pom.xml", "liquibase/src/main/**"] :
    tolist(fileset(local.checkout, pattern)) if local.builds_images
  ])
  tag = substr(sha256(jsonencode({ for file in local.source_files : file => filesha256("${local.checkout}/${file}") })), 0, 16)

  images = !local.builds_images ? var.images : {
    migrate = "${local.registry}/asunani-liquibase:${local.tag}"
    staff   = "${local.registry}/asunani-staff:${local.tag}"
    student = "${local.registry}/asunani-student:${local.tag}"
  }
}

# Made even for a team's own images: it is somewhere to push them, and it keeps the earlier ones.
resource "google_artifact_registry_repository" "this" {
  project       = var.project_id
  location      = var.region
  repository_id = "asunani"
  format        = "DOCKER"

  depends_on = [google_project_service.this]
}

resource "terraform_data" "build" {
  count = local.builds_images ? 1 : 0

  triggers_replace = [local.images, google_artifact_registry_repository.this.id]

  # Cleaning first, since a file deleted from the source would stay in the build.
  provisioner "local-exec" {
    working_dir = local.checkout
    command     = "mvn -B -ntp clean package jib:build -pl function/student,function/staff,liquibase -am -Dmaven.test.skip -Dimage.registry=${local.registry} -Dimage.tag=${local.tag}"
  }
}
