@import org.asunani.staff.console.Submission
<%-- Goes inside every form that posts, so that a double tap or a reload makes no second write. --%>
<input type="hidden" name="${Submission.TOKEN}" value="${Submission.newToken()}">
