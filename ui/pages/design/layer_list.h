#pragma once

#include "ui/pages/design/layer_edits.h"
#include "ui/state/document.h"

namespace seedbed::ui {

/// The document's simulated detector and the chosen layer, which the table and the drawing share. Every edit of a
/// layer goes through here.
class LayerList : public QObject {
    Q_OBJECT

public:
    explicit LayerList(Document& document);

    Document& document() const { return m_document; }
    /// Empty for recorded data.
    const Description& description() const { return m_description; }
    const std::vector<ExampleLayer>& layers() const { return m_description.layers; }
    const std::vector<DescriptionFault>& faults() const { return m_faults; }
    /// One that is about this row, or about another that overlaps it; null if there is none.
    const DescriptionFault* faultOf(std::size_t row) const;
    /// "Row 1: barrel at r = 32 mm, layer 7 on the other pages".
    QString describe(std::size_t row) const;

    std::optional<std::size_t> chosen() const { return m_chosen; }
    void choose(std::optional<std::size_t> row);

    /// Whether an edit of a disc also reaches its mirror image.
    void setMirroring(bool on);
    /// The other row that an edit of this one reaches.
    std::optional<std::size_t> followerOf(std::size_t row) const;

    /// It joins the present step of the history, as during a drag. It does nothing if there is no such cell any more.
    void setValue(std::size_t row, const LayerCell& cell, double value);
    // Each of these is a step of its own.
    /// Text that is no number becomes the field's problem.
    void setText(std::size_t row, const LayerCell& cell, QString text);
    void add(NewLayer kind);
    void removeChosen();

signals:
    void changed();
    /// The chosen layer, or the one that follows it.
    void choiceChanged();
    /// The user wants to sweep the setting of this key.
    void sweepWanted(const QString& key);

private:
    void follow();
    void commit(const std::vector<ExampleLayer>& edited);
    void commitStep(const std::vector<ExampleLayer>& edited, std::optional<std::size_t> toChoose);

    Document& m_document;
    Study m_followed;
    Description m_description;
    std::vector<DescriptionFault> m_faults;
    std::optional<std::size_t> m_chosen;
    bool m_mirrors = true;
};

/// "barrel", "passive disc".
QString kindOf(const ExampleLayer& layer);
/// With a true minus sign.
QString layerNumberText(double value);

} // namespace seedbed::ui
