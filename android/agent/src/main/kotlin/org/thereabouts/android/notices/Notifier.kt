package org.thereabouts.android.notices

import android.app.NotificationManager
import androidx.core.app.NotificationCompat
import kotlinx.coroutines.flow.Flow
import org.thereabouts.android.Thereabouts
import org.thereabouts.android.awake
import org.thereabouts.android.mail
import org.thereabouts.android.rules
import org.thereabouts.android.system
import org.thereabouts.android.text
import org.thereabouts.android.worded
import org.thereabouts.core.NameId
import org.thereabouts.core.Notice
import org.thereabouts.core.NoticeAction
import org.thereabouts.core.NoticeDetail
import org.thereabouts.core.NoticeKind
import org.thereabouts.wording.WordedNotice

private const val ID = 0x7e02

/** The id for reporting a failed button, where the button's own notification must stay on show. */
private const val FAILURE_ID = 0x7e03

/** Shows the core's notices as notifications. */
internal class Notifier(private val thereabouts: Thereabouts) {
    private val context = thereabouts.context
    private val manager = context.system<NotificationManager>()
    private var ongoing = emptyList<WordedNotice>()

    /** A trip or a call can run out without an event, so [wakes] has to include timers. */
    suspend fun run(wakes: Flow<Unit>) = wakes.collect { context.awake(::refresh) }

    suspend fun refresh() {
        val due = thereabouts.attempt("take notifications") { now -> mail { takeNotifications(now) } } ?: return
        due.dismiss.forEach(::dismiss)
        due.fresh.forEach { show(worded(it), it.isSecret) }
        val listed = due.ongoing.associateWith { worded(it) }
        // From Android 14 on, an ongoing notification can be swiped away.
        for ((notice, words) in listed) {
            if (words !in ongoing || !isShown(notice.kind)) show(words, notice.isSecret)
        }
        ongoing = listed.values.toList()
    }

    private suspend fun worded(notice: Notice) = thereabouts.worded { it.notification(notice) }

    /** The core cannot raise this notice itself, because it may be the database that will not open. */
    suspend fun showStopped() {
        val notice = Notice(NoticeKind.Stalled, contact = null, detail = null, count = 1u, actions = emptyList())
        show(thereabouts.worded { it.notification(notice).copy(text = it.text("android-stopped-text")) })
    }

    fun clearStopped() = dismiss(NoticeKind.Stalled)

    fun dismiss(kind: NoticeKind) {
        manager.cancel(kind.tag, ID)
        manager.cancel(kind.tag, FAILURE_ID)
    }

    private fun isShown(kind: NoticeKind) = manager.activeNotifications.any { it.tag == kind.tag && it.id == ID }

    /** Says why a button did nothing. The button is still there to be tried again. */
    suspend fun showFailure(action: NoticeAction, reason: String) = when (val kind = action.noticeKind) {
        is NoticeKind.Refused -> showNotSent(kind.contact, action, reason)
        else -> showNotDone(kind, reason)
    }

    suspend fun show(notice: WordedNotice, isSecret: Boolean = false) {
        val channel = channelOf(notice)
        val isOngoing = channel == Channel.ONGOING
        val builder = builder(channel, notice.kind, notice.title, notice.text)
            .setOnlyAlertOnce(isOngoing || notice.kind == NoticeKind.Stalled)
            .setOngoing(isOngoing)
            .setAutoCancel(!isOngoing)
        // Do Not Disturb lets this category through wherever it lets alarms through.
        if (notice.isAlarm) builder.setCategory(NotificationCompat.CATEGORY_ALARM)
        // A merely private notification is shown in full on most lock screens.
        if (isSecret) builder.setVisibility(NotificationCompat.VISIBILITY_SECRET)
        for (button in notice.buttons) {
            val intent = ButtonReceiver.act(context, button.action)
            val action = NotificationCompat.Action.Builder(0, button.label, intent)
            builder.addAction(action.setAuthenticationRequired(true).build())
        }
        context.show(notice.kind.tag, ID, builder.build())
    }

    /** Replaces the notification of a refused request with the reason why sending failed, and the same button. */
    private suspend fun showNotSent(contact: NameId, action: NoticeAction, reason: String) {
        val directory = thereabouts.attempt("look up a name") { rules { directory() } }
        val name = directory?.people?.entries?.find { it.value == contact }?.key
        val title = when (name) {
            null -> thereabouts.text("host-not-sent")
            else -> thereabouts.text("android-not-sent-to", mapOf("name" to name))
        }
        val notice = Notice(NoticeKind.Refused(contact), name, detail = null, count = 1u, actions = listOf(action))
        show(thereabouts.worded { it.notification(notice).copy(title = title, text = reason) })
    }

    /** Shows the failure as a separate notification, since that of the running trip or call must stay. */
    private suspend fun showNotDone(kind: NoticeKind, reason: String) {
        val builder = builder(Channel.PROBLEMS, kind, thereabouts.text("host-not-done"), reason)
        context.show(kind.tag, FAILURE_ID, builder.setAutoCancel(true).build())
    }

    private suspend fun builder(channel: Channel, kind: NoticeKind, title: String, text: String) =
        thereabouts.worded { channel.builder(context, it) }
            .setContentTitle(title)
            .setContentText(text)
            .setStyle(NotificationCompat.BigTextStyle())
            .setContentIntent(thereabouts.opening(kind))

    private fun channelOf(notice: WordedNotice) = when (notice.kind) {
        NoticeKind.Questions, NoticeKind.Suggestion -> Channel.QUESTIONS
        NoticeKind.Stalled, is NoticeKind.OtherPhone -> Channel.PROBLEMS
        NoticeKind.OwnTrip, NoticeKind.OwnCall -> Channel.ONGOING
        else -> if (notice.isAlarm) Channel.ALARMS else Channel.CONTACTS
    }
}

/** An arrival names a contact's place, and a trip that is held back says that the owner is near a hidden one. */
private val Notice.isSecret get() = kind is NoticeKind.Crossing || detail is NoticeDetail.HeldBack
