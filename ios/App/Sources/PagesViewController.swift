import MapKit
import MessageUI
import ThereaboutsCore
import ThereaboutsHost
import ThereaboutsSystem
import UIKit
import UniformTypeIdentifiers
import WebKit

/// Shows the pages, and the system's sheets that they ask for.
final class PagesViewController: UIViewController {
    let pages: Pages
    /// The lock belongs to the scene, which this controller outlives.
    weak var lock: AppLock?

    private let webView: WKWebView
    private let permissions = Permissions()

    init(pages: Pages) {
        let configuration = WKWebViewConfiguration()
        // The pages hold history, and WebKit's own files are not encrypted under our key.
        configuration.websiteDataStore = .nonPersistent()
        configuration.setURLSchemeHandler(SchemeHandler(pages: pages), forURLScheme: PageAddress.scheme)
        webView = WKWebView(frame: .zero, configuration: configuration)
        self.pages = pages
        super.init(nibName: nil, bundle: nil)

        webView.navigationDelegate = self
        webView.allowsBackForwardNavigationGestures = true
        webView.allowsLinkPreview = false
        // No white flash before a dark page.
        webView.isOpaque = false
        webView.backgroundColor = .systemBackground
        pages.delegate = self
        pages.openStart()
    }

    @available(*, unavailable)
    required init?(coder: NSCoder) { nil }

    override func loadView() {
        view = webView
    }
}

extension PagesViewController: PagesDelegate {
    func device() async -> Device {
        await permissions.device()
    }

    func show(_ page: URL) {
        _ = webView.load(URLRequest(url: page))
    }

    func askForLocation() {
        permissions.askForLocation()
    }

    func askForNotifications() {
        Task {
            await permissions.askForNotifications()
            await pages.refresh()
        }
    }

    func openSettings() {
        permissions.openSettings()
    }

    func confirmOwner() async -> Bool {
        await lock?.confirmOwner() ?? false
    }

    func share(_ text: String) {
        let sheet = UIActivityViewController(activityItems: [text], applicationActivities: nil)
        sheet.popoverPresentationController?.sourceView = webView
        present(sheet, animated: true)
    }

    var canWriteTextMessage: Bool { MFMessageComposeViewController.canSendText() }

    func writeTextMessage(_ text: String, to numbers: [String]) {
        let composer = MFMessageComposeViewController()
        composer.recipients = numbers
        composer.body = text
        composer.messageComposeDelegate = self
        present(composer, animated: true)
    }

    func dial(_ address: URL) {
        UIApplication.shared.open(address)
    }

    func pickFile(for purpose: FilePurpose) {
        // The core knows a file by its contents, and iOS has no types for most of its formats.
        let picker = UIDocumentPickerViewController(forOpeningContentTypes: [.data], asCopy: true)
        picker.delegate = self
        present(picker, animated: true)
    }

    func save(_ file: URL) {
        let picker = UIDocumentPickerViewController(forExporting: [file], asCopy: true)
        picker.delegate = self
        present(picker, animated: true)
    }

    func showOnMap(_ point: Point) {
        let coordinate = CLLocationCoordinate2D(latitude: point.lat, longitude: point.lon)
        _ = MKMapItem(placemark: MKPlacemark(coordinate: coordinate)).openInMaps(launchOptions: nil)
    }
}

extension PagesViewController: UIDocumentPickerDelegate {
    func documentPicker(_ controller: UIDocumentPickerViewController, didPickDocumentsAt urls: [URL]) {
        Task { await pages.pickerClosed(with: urls.first) }
    }

    func documentPickerWasCancelled(_ controller: UIDocumentPickerViewController) {
        Task { await pages.pickerClosed(with: nil) }
    }
}

// MessageUI calls its delegate on the main thread, but does not declare that.
extension PagesViewController: @preconcurrency MFMessageComposeViewControllerDelegate {
    func messageComposeViewController(
        _ controller: MFMessageComposeViewController, didFinishWith result: MessageComposeResult
    ) {
        controller.dismiss(animated: true)
    }
}

extension PagesViewController: WKNavigationDelegate {
    func webView(_ webView: WKWebView, decidePolicyFor action: WKNavigationAction) async -> WKNavigationActionPolicy {
        PageAddress.path(of: action.request.url) == nil ? .cancel : .allow
    }

    /// iOS often ends that process while the app is in the background.
    func webViewWebContentProcessDidTerminate(_ webView: WKWebView) {
        _ = webView.reload()
    }
}
