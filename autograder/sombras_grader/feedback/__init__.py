"""Each student's page, the class report, and the zip that Moodle takes."""
